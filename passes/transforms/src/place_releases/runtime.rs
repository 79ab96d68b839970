//! The two functions that count references.

use ssapasses_ir::{Function, Symbol, Type, Value};

use super::problem::Problem;

#[derive(Clone, Debug, Default)]
pub struct Names {
    pub retain: String,
    pub release: String,
}

impl Names {
    /// Whether this is one of the two, which must not come to call itself.
    pub fn include(&self, function: &Function) -> bool {
        let is_named = |name| defined_as(function, name) == Some(function.symbol());
        is_named(&self.retain) || is_named(&self.release)
    }
}

fn defined_as<'f>(function: &Function<'f>, name: &str) -> Option<Symbol<'f>> {
    function.global_named(name)?.as_symbol()?.function()
}

#[derive(Clone, Copy)]
pub struct Runtime<'a, 'f> {
    pub names: &'a Names,
    /// The type of a reference.
    pub counted: Type<'f>,
}

impl<'a, 'f> Runtime<'a, 'f> {
    /// Checks that the `marked` values have one type, and that the functions take just that, if
    /// the module has them.
    pub fn find(
        function: &Function<'f>,
        names: &'a Names,
        marked: &[(Value<'f>, Value<'f>)],
    ) -> Result<Self, Problem<'f>> {
        let (counted, first) = (marked[0].0.ty(), marked[0].1);
        if !counted.is_sized() {
            return Err(Problem::new(format!("a value of type {counted} cannot be owned"), first));
        }
        if let Some(&(value, at)) = marked.iter().find(|(value, _)| value.ty() != counted) {
            let words = format!("owned values have the types {counted} and {}", value.ty());
            return Err(Problem::new(words, at));
        }
        for name in [&names.retain, &names.release] {
            let fits = |callee: Symbol| callee.parameter_types().eq([counted]);
            if function.global_named(name).is_some()
                && !defined_as(function, name).is_some_and(fits)
            {
                let words =
                    format!("'{name}' is not a function whose one parameter is a {counted}");
                return Err(Problem::new(words, first));
            }
        }
        Ok(Self { names, counted })
    }

    /// One of the two, which is declared if need be.
    pub fn callee(self, function: &mut Function<'f>, name: &str) -> Symbol<'f> {
        let known = function.global_named(name).and_then(Value::as_symbol);
        known.unwrap_or_else(|| function.declare_procedure(name, self.counted))
    }
}
