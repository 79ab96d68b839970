//! Whether doing the second body alone has the effect of doing either or both.

use ssapasses_ir::{Instruction, Kind};

use super::shape::Pair;
use crate::CfgEditor;

/// The most questions for alias analysis about one pair.
const MOST_QUERIES: usize = 1024;

/// The name of a remark, its words, and the instruction to blame.
pub type Obstacle<'f> = (&'static str, &'static str, Instruction<'f>);

/// `stores` are those of the first body, and of all that it will stand for.
pub fn check<'f>(
    editor: &mut CfgEditor<'_, 'f>,
    Pair { first, second }: Pair<'f>,
    stores: &[Instruction<'f>],
) -> Result<(), Obstacle<'f>> {
    let refuse = |culprit: Option<Instruction<'f>>, name, words| {
        culprit.map_or(Ok(()), |it| Err((name, words, it)))
    };
    let phis = [first.body, second.head, second.body].into_iter().flat_map(|block| block.phis());
    let tells_apart = second
        .join
        .phis()
        .filter(|&phi| editor.incoming(phi, second.head) != editor.incoming(phi, second.body));
    refuse(
        phis.chain(tells_apart).next().map(|phi| *phi),
        "Phi",
        "a phi tells which way was taken",
    )?;

    let function = editor.function();
    let [body, middle] =
        [second.body, second.head].map(|block| move || function.body_backwards(block));
    let is_fixed = |it: &Instruction| {
        it.has_side_effects() || it.as_call().is_some_and(|call| call.is_convergent())
    };
    let counts = |it: &Instruction| {
        it.kind() == Kind::Alloca || it.ty().is_token() || (is_fixed(it) && !it.is_plain_store())
    };
    refuse(body().find(counts), "NotIdempotent", "the body does more than compute and store")?;
    refuse(middle().find(is_fixed), "EffectBetween", "the code between them has an effect")?;

    // The first body's stores come to run after the code between, and the second's loads without them.

    let readers = Vec::from_iter(middle().chain(body()).filter(|it| it.reads_memory()));
    if stores.len() * readers.len() > MOST_QUERIES {
        return refuse(
            readers.first().copied(),
            "TooLarge",
            "too many loads and stores would have to be compared",
        );
    }
    let is_clobbered =
        |&reader: &_| stores.iter().any(|&store| function.may_read_what_is_stored(reader, store));
    refuse(
        readers.into_iter().find(is_clobbered),
        "ReadsStore",
        "what the first body stores may be read",
    )
}
