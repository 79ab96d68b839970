//! Builds `sum(n) = 1 + 2 + … + n` with a stack slot for each variable, promotes it, and runs it.

use std::error::Error;

use ssapasses::inkwell::builder::BuilderError;
use ssapasses::inkwell::context::Context;
use ssapasses::inkwell::module::Module;
use ssapasses::inkwell::{IntPredicate, OptimizationLevel};

fn main() -> Result<(), Box<dyn Error>> {
    let context = Context::create();
    let module = build_sum(&context)?;

    ssapasses::run(&module, "mem2reg-rs")?;
    print!("{}", module.print_to_string().to_string_lossy());

    let engine = module.create_jit_execution_engine(OptimizationLevel::None)?;
    // SAFETY: that is the type that `build_sum` gave it.
    let result =
        unsafe { engine.get_function::<unsafe extern "C" fn(u64) -> u64>("sum")?.call(100) };
    println!("sum(100) = {result}");
    Ok(())
}

/// `total = 0; while (n != 0) total += n--; return total;`
fn build_sum(context: &Context) -> Result<Module<'_>, BuilderError> {
    let (module, builder, int) =
        (context.create_module("jit"), context.create_builder(), context.i64_type());
    let function = module.add_function("sum", int.fn_type(&[int.into()], false), None);
    let [entry, test, body, done] =
        ["entry", "test", "body", "done"].map(|name| context.append_basic_block(function, name));
    let load = |slot| builder.build_load(int, slot, "").map(|value| value.into_int_value());

    builder.position_at_end(entry);
    let (n, total) = (builder.build_alloca(int, "n")?, builder.build_alloca(int, "total")?);
    builder.build_store(n, function.get_params()[0])?;
    builder.build_store(total, int.const_zero())?;
    builder.build_unconditional_branch(test)?;

    builder.position_at_end(test);
    let more = builder.build_int_compare(IntPredicate::NE, load(n)?, int.const_zero(), "more")?;
    builder.build_conditional_branch(more, body, done)?;

    builder.position_at_end(body);
    builder.build_store(total, builder.build_int_add(load(total)?, load(n)?, "added")?)?;
    builder.build_store(n, builder.build_int_sub(load(n)?, int.const_int(1, false), "less")?)?;
    builder.build_unconditional_branch(test)?;

    builder.position_at_end(done);
    builder.build_return(Some(&load(total)?))?;
    Ok(module)
}
