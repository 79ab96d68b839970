//! Functions that use everything that bears on mem2reg's output. They are valid, but not meant to run.

use fastrand::Rng;

use super::graph::{DECLARATIONS, Graph};
use super::{DEBUG_PREAMBLE, emit, pick, random_size};
use crate::tools::llvm_major;

const TYPES: &[&str] = &["i32", "i32", "i32", "ptr", "ptr", "double", "<2 x float>", "{ i8, i32 }"];

const EXPRESSIONS: &[&str] = &[
    "",
    "",
    "",
    "DW_OP_deref",
    "DW_OP_deref, DW_OP_plus_uconst, 4",
    "DW_OP_plus_uconst, 1",
    "DW_OP_LLVM_fragment, 0, 16",
];

const PREAMBLE: &str = r#"declare void @use(...)
@g = global i32 0
attributes #0 = { "no-signed-zeros-fp-math"="true" }
"#;

/// A module of `count` functions, every other one with debug info.
pub fn wild_module(seed: u64, count: usize) -> String {
    let rng = &mut Rng::with_seed(seed);
    let mut module = Module {
        text: DECLARATIONS.to_owned(),
        metadata: [PREAMBLE, DEBUG_PREAMBLE].concat(),
        nodes: 5,
    };
    for index in 0..count {
        let scopes = if index % 2 == 0 { Vec::new() } else { module.scopes() };
        let attributes = if rng.bool() { "#0" } else { "" };
        let debug = scopes.first().map_or(String::new(), |function| format!("!dbg {function}"));
        emit!(
            module.text,
            "define void @f{index}(i32 %x, i32 noundef %y, ptr %p, ptr nonnull %q) {attributes} \
             personality ptr @__gxx_personality_v0 {debug} {{"
        );
        let arguments = [("i32", "%x"), ("i32", "%y"), ("ptr", "%p"), ("ptr", "%q")];
        let values = arguments.map(|(ty, name)| (ty, name.to_owned())).into();
        Function { rng, module: &mut module, scopes, slots: Vec::new(), values, names: 0 }.write();
        emit!(module.text, "}}");
    }
    module.text + &module.metadata
}

struct Module {
    text: String,
    metadata: String,
    nodes: usize,
}

impl Module {
    fn node(&mut self, definition: &str) -> String {
        self.nodes += 1;
        emit!(self.metadata, "!{} = {definition}", self.nodes);
        format!("!{}", self.nodes)
    }

    /// A function's scope, and two blocks nested in it.
    fn scopes(&mut self) -> Vec<String> {
        let function =
            self.node("distinct !DISubprogram(unit: !0, file: !1, spFlags: DISPFlagDefinition, type: !DISubroutineType(types: null))");
        let outer = self.node(&format!("distinct !DILexicalBlock(scope: {function}, file: !1)"));
        let inner = self.node(&format!("distinct !DILexicalBlock(scope: {outer}, file: !1)"));
        vec![function, outer, inner]
    }
}

#[derive(Clone)]
struct Slot {
    name: String,
    ty: &'static str,
    /// The variable that assignment tracking places in it.
    tracked: Option<String>,
    /// The slot whose address it is the only one to hold.
    target: Option<Box<Slot>>,
}

struct Function<'a> {
    rng: &'a mut Rng,
    module: &'a mut Module,
    /// Empty without debug info.
    scopes: Vec<String>,
    slots: Vec<Slot>,
    /// The values that the next instruction can use, with their types.
    values: Vec<(&'static str, String)>,
    names: usize,
}

impl Function<'_> {
    fn write(mut self) {
        let (block_count, slot_count) = random_size(self.rng, true);
        let graph = Graph::random(self.rng, block_count);
        let reachable = graph.reachable_avoiding(None);
        for block in graph.layout(self.rng) {
            graph.begin(block, &mut self.module.text);
            if block == 0 {
                (0..slot_count).for_each(|number| self.add_slot(number));
            }
            let from_entry = self.values.len();
            for _ in 0..self.rng.usize(..4 + 8 * slot_count / block_count) {
                self.statement(reachable.contains(&block));
            }
            let selector = self.rng.bool().then(|| self.value("i32"));
            graph.end(block, selector.as_deref(), &mut self.module.text);
            if block != 0 {
                self.values.truncate(from_entry);
            }
        }
    }

    fn line(&mut self, line: &str) {
        emit!(self.module.text, "{line}");
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }

    /// Some of these are names that a phi would like to have.
    fn fresh_name(&mut self) -> String {
        self.names += 1;
        match self.rng.u8(..3) {
            0 => format!("%s{}.{}", self.names % 7, self.names / 7),
            _ => format!("%v{}", self.names),
        }
    }

    fn location(&mut self) -> String {
        let (line, column, scope) =
            (self.rng.u8(1..5), self.rng.u8(1..3), pick(self.rng, &self.scopes));
        format!("!DILocation(line: {line}, column: {column}, scope: {scope})")
    }

    fn variable(&mut self) -> String {
        let ty = pick(self.rng, &[", type: !3", ", type: !3", ", type: !4", ", type: !5", ""]);
        let (name, scope) = (self.module.nodes, &self.scopes[0]);
        self.module.node(&format!("!DILocalVariable(name: \"v{name}\", scope: {scope}{ty})"))
    }

    fn add_slot(&mut self, number: usize) {
        let name = if self.one_in(4) { format!("%{number}") } else { format!("%s{number}") };
        let mut slot = Slot { name, ty: pick(self.rng, TYPES), tracked: None, target: None };
        let has_debug_info = !self.scopes.is_empty();
        slot.tracked = (has_debug_info && self.one_in(3)).then(|| self.variable());
        self.assignment(&slot, &format!("{} = alloca {}", slot.name, slot.ty), "poison", true);
        while has_debug_info && self.rng.bool() {
            let newest = if llvm_major() >= 22 { "declare_value" } else { "value" };
            let kind = pick(self.rng, &["declare", "declare", "declare", "value", newest]);
            let (variable, expression, at) =
                (self.variable(), pick(self.rng, EXPRESSIONS), self.location());
            let record = format!(
                "#dbg_{kind}(ptr {}, {variable}, !DIExpression({expression}), {at})",
                slot.name
            );
            (0..self.rng.u8(..8) / 7 + 1).for_each(|_| self.line(&record));
        }
        if slot.ty == "ptr" && number != 0 && self.one_in(3) {
            slot.target = Some(Box::new(pick(self.rng, &self.slots)));
        }
        self.slots.push(slot);
    }

    /// Writes an alloca or a store, and the `#dbg_assign` that it may be `linked` to.
    fn assignment(&mut self, slot: &Slot, instruction: &str, value: &str, linked: bool) {
        let Some(variable) = slot.tracked.as_ref().filter(|_| linked) else {
            return self.line(instruction);
        };
        let (id, at) = (self.module.node("distinct !DIAssignID()"), self.location());
        let Slot { name, ty, .. } = slot;
        self.line(&format!("{instruction}, !DIAssignID {id}"));
        let expression = "!DIExpression()";
        self.line(&format!("#dbg_assign({ty} {value}, {variable}, {expression}, {id}, ptr {name}, {expression}, {at})"));
    }

    fn value(&mut self, ty: &str) -> String {
        let known: Vec<_> = self.values.iter().filter(|value| value.0 == ty).collect();
        match self.rng.u8(..12) {
            0 => "undef".to_owned(),
            1 if self.rng.bool() => "poison".to_owned(),
            2 if ty == "<2 x float>" => "<float undef, float poison>".to_owned(),
            2 | 3 if ty == "ptr" => "@g".to_owned(),
            2 | 3 if ty == "i32" => self.rng.u8(..3).to_string(),
            5.. if !known.is_empty() => {
                known[known.len() - 1 - self.rng.usize(..known.len().min(6))].1.clone()
            }
            _ => "zeroinitializer".to_owned(),
        }
    }

    fn statement(&mut self, is_reachable: bool) {
        let mut slot = pick(self.rng, &self.slots);
        let (name, mut address) = (self.fresh_name(), slot.name.clone());
        if let Some(target) = slot.target.clone().filter(|_| self.rng.bool()) {
            self.line(&format!("{name}.address = load ptr, ptr {address}"));
            (slot, address) = (*target, format!("{name}.address"));
        }
        let ty = slot.ty;
        match self.rng.u8(..100) {
            0..36 => self.store(&slot, &address),
            36..76 => self.load(name, ty, &address),
            76..79 if !is_reachable => {
                self.line(&format!("store {ty} {name}, ptr {address}"));
                self.load(name, ty, &address);
            }
            76..84 => {
                let (flags, operand) = (pick(self.rng, &["", "nsw"]), self.value("i32"));
                self.line(&format!("{name} = add {flags} i32 {operand}, 1"));
                self.values.push(("i32", name));
            }
            84..92 => {
                let edge = pick(self.rng, &["start", "end"]);
                self.line(&format!(
                    "call void @llvm.lifetime.{edge}.p0(i64 -1, ptr {})",
                    slot.name
                ));
            }
            92..97 => self.hint(&name, &slot, &address),
            97 if self.rng.bool() => self.line(&format!("call void (...) @use(ptr {address})")),
            97 => self.line(&format!("{name} = load volatile {ty}, ptr {address}")),
            98 if self.rng.bool() => self.line(&format!("store i16 0, ptr {address}")),
            _ => {
                let value = self.value(ty);
                self.line(&format!("call void (...) @use({ty} {value})"));
            }
        }
    }

    fn store(&mut self, slot: &Slot, address: &str) {
        let value =
            slot.target.as_ref().map_or_else(|| self.value(slot.ty), |target| target.name.clone());
        let mut store = format!("store {} {value}, ptr {address}", slot.ty);
        if !self.scopes.is_empty() && !self.one_in(8) {
            store += &format!(", !dbg {}", self.location());
        }
        let linked = !self.one_in(4);
        self.assignment(slot, &store, &value, linked);
    }

    fn load(&mut self, name: String, ty: &'static str, address: &str) {
        let mut load = format!("{name} = load {ty}, ptr {address}");
        if self.one_in(4) {
            load += ", !noundef !{}";
        }
        if ty == "ptr" && self.rng.bool() {
            load += ", !nonnull !{}";
        }
        self.line(&load);
        if self.rng.bool() {
            self.line(&format!("call void (...) @use({ty} {name})"));
        }
        self.values.push((ty, name));
    }

    fn hint(&mut self, name: &str, slot: &Slot, address: &str) {
        let assume =
            |address| format!("call void @llvm.assume(i1 true) [\"nonnull\"(ptr {address})]");
        // Stock crashes on a fake use that has one slot twice.
        let other = Some(pick(self.rng, &self.slots).name)
            .filter(|other| *other != slot.name && slot.name == address);
        let other = other.as_deref().unwrap_or("null");
        let line = match self.rng.u8(..if llvm_major() >= 20 { 5 } else { 4 }) {
            0 => assume(address),
            1 => format!("{name} = bitcast ptr {address} to ptr\n{}", assume(name)),
            2 => format!("{name} = getelementptr i8, ptr {address}, i64 0"),
            3 => format!("{name} = addrspacecast ptr {address} to ptr addrspace(1)"),
            _ => format!("call void (...) @llvm.fake.use(ptr {address}, ptr {other})"),
        };
        self.line(&line);
    }
}
