//! Random control flow.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::emit;

/// What every generated module declares.
pub const DECLARATIONS: &str = "declare i32 @choose()
declare void @may_throw()
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare i32 @__gxx_personality_v0(...)
";

enum Exit {
    Return,
    /// A `br` that uses up no fuel, so that its block can be empty.
    Jump(usize),
    /// A `br` for one or two targets, a `switch` for more.
    Branch(Vec<usize>),
    /// An `indirectbr` to the address of one of the two.
    Indirect([usize; 2]),
    Invoke {
        normal: usize,
        unwind: usize,
    },
}

/// Blocks `b0`, `b1` and so on, of which the first is the entry.
pub struct Graph {
    exits: Vec<Exit>,
    is_landing_pad: Vec<bool>,
    /// The name of the function, which a block's address needs.
    function: String,
}

impl Graph {
    pub fn random(rng: &mut Rng, size: usize) -> Self {
        let is_landing_pad: Vec<_> = (0..size).map(|block| block > 1 && rng.u8(..8) == 0).collect();
        let (pads, plain): (Vec<_>, Vec<_>) = (1..size).partition(|&block| is_landing_pad[block]);
        // Mostly near and ahead, or the dominator tree would be flat.
        let wildness = rng.f32() * 4.0 / (size as f32).max(8.0);
        let target = |rng: &mut Rng, from: usize, among: &[usize]| {
            let ahead = among.partition_point(|&block| block <= from);
            let near = (ahead + rng.usize(..3)).saturating_sub(rng.usize(..8).saturating_sub(5));
            among[if rng.f32() < wildness {
                rng.usize(..among.len())
            } else {
                near.min(among.len() - 1)
            }]
        };
        let exits = (0..size).map(|from| match rng.u8(..20) {
            _ if plain.is_empty() || (from + 1 == size && rng.bool()) => Exit::Return,
            0 if size < 30 => Exit::Return,
            0..4 if !pads.is_empty() => {
                Exit::Invoke { normal: target(rng, from, &plain), unwind: target(rng, from, &pads) }
            }
            roll => {
                let count = if roll > 17 { rng.usize(3..7) } else { 1 + usize::from(roll > 7) };
                Exit::Branch((0..count).map(|_| target(rng, from, &plain)).collect())
            }
        });
        Self { exits: exits.collect(), is_landing_pad, function: String::new() }
    }

    /// Adds blocks that only jump: on edges, and as the latches of new loops. Some branches
    /// become indirect. The new blocks are numbered after the old.
    pub fn add_loops_and_chains(&mut self, rng: &mut Rng, function: &str) {
        function.clone_into(&mut self.function);
        for from in 0..self.exits.len() {
            let Exit::Branch(targets) = &self.exits[from] else { continue };
            let mut targets = targets.clone();
            if from != 0 && !self.is_landing_pad[from] && targets.len() == 1 && rng.u8(..3) == 0 {
                targets.insert(rng.usize(..2), self.add_jump(from));
            }
            for target in &mut targets {
                while rng.u8(..4) == 0 {
                    *target = self.add_jump(*target);
                }
            }
            self.exits[from] = match targets[..] {
                [a, b] if rng.u8(..12) == 0 => Exit::Indirect([a, b]),
                _ => Exit::Branch(targets),
            };
        }
    }

    fn add_jump(&mut self, to: usize) -> usize {
        self.exits.push(Exit::Jump(to));
        self.is_landing_pad.push(false);
        self.exits.len() - 1
    }

    /// The blocks in a random layout, the entry first.
    pub fn layout(&self, rng: &mut Rng) -> Vec<usize> {
        let mut layout: Vec<_> = (0..self.exits.len()).collect();
        if rng.u8(..3) == 0 {
            rng.shuffle(&mut layout[1..]);
        }
        layout
    }

    /// The blocks that can be reached without passing `avoided`.
    pub fn reachable_avoiding(&self, avoided: Option<usize>) -> BTreeSet<usize> {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![0]);
        while let Some(block) = pending.pop() {
            if Some(block) != avoided && seen.insert(block) {
                pending.extend(self.successors(block));
            }
        }
        seen
    }

    pub fn successors(&self, block: usize) -> Vec<usize> {
        match &self.exits[block] {
            Exit::Return => Vec::new(),
            Exit::Jump(target) => vec![*target],
            Exit::Branch(targets) => targets.clone(),
            Exit::Indirect(targets) => targets.to_vec(),
            Exit::Invoke { normal, unwind } => vec![*normal, *unwind],
        }
    }

    pub fn invokes(&self, block: usize) -> bool {
        matches!(self.exits[block], Exit::Invoke { .. })
    }

    /// Writes a block's label, and its landing pad if it has one.
    pub fn begin(&self, block: usize, text: &mut String) {
        emit!(text, "b{block}:");
        if self.is_landing_pad[block] {
            emit!(text, "%pad{block} = landingpad {{ ptr, i32 }} catch ptr null");
            emit!(text, "%thrown{block} = extractvalue {{ ptr, i32 }} %pad{block}, 0");
            emit!(text, "%caught{block} = call ptr @__cxa_begin_catch(ptr %thrown{block})");
            emit!(text, "call void @__cxa_end_catch()");
        }
    }

    /// Writes a block's terminator. A branch depends on the `i32` `selector`, if there is one.
    pub fn end(&self, block: usize, selector: Option<&str>, text: &mut String) {
        let chosen = format!("%choice{block}");
        let selector = selector.unwrap_or(&chosen);
        if !matches!(self.exits[block], Exit::Jump(_)) {
            emit!(text, "{chosen} = call i32 @choose()");
        }
        match &self.exits[block] {
            Exit::Return => emit!(text, "ret void"),
            Exit::Jump(target) => emit!(text, "br label %b{target}"),
            Exit::Indirect([a, b]) => {
                let [first, second] =
                    [a, b].map(|to| format!("ptr blockaddress(@{}, %b{to})", self.function));
                emit!(text, "%odd{block} = trunc i32 {selector} to i1");
                emit!(text, "%to{block} = select i1 %odd{block}, {first}, {second}");
                emit!(text, "indirectbr ptr %to{block}, [label %b{a}, label %b{b}]");
            }
            Exit::Invoke { normal, unwind } => {
                emit!(text, "invoke void @may_throw() to label %b{normal} unwind label %b{unwind}");
            }
            Exit::Branch(targets) => match targets[..] {
                [only] => emit!(text, "br label %b{only}"),
                [yes, no] => {
                    emit!(text, "%odd{block} = trunc i32 {selector} to i1");
                    emit!(text, "br i1 %odd{block}, label %b{yes}, label %b{no}");
                }
                _ => {
                    emit!(text, "%case{block} = urem i32 {selector}, {}", targets.len());
                    emit!(text, "switch i32 %case{block}, label %b{} [", targets[0]);
                    for (case, target) in targets.iter().enumerate().skip(1) {
                        emit!(text, "i32 {case}, label %b{target}");
                    }
                    emit!(text, "]");
                }
            },
        }
    }
}
