//! The table and the plot for huge generated functions.

use std::fs;
use std::path::Path;

use ssapasses_test::peers::{CONTEXTS, MERGE_BLOCKS};
use ssapasses_test::shapes::{self, Shape};
use ssapasses_test::tools::TEST_DIR;

use crate::measure::{Sample, median, once};
use crate::plot::{self, Curves};

/// The size at which both sides are timed.
fn compared_size(shape: &Shape) -> usize {
    if shape.peer == CONTEXTS { 5000 } else { 10_000 }
}

const PLOTTED: &[&str] = &["long_lived", "short_lived", "fallthrough_switch", "nested_loops"];
const PLOTTED_SIZES: &[usize] = &[300, 1000, 3000, 10_000, 30_000, 100_000];

/// Stock is not tried on a larger size than one that took this long.
const PATIENCE_MS: f64 = 2000.0;

/// Reports on the named shapes, or on all and with the plot if none is named.
pub fn report(folder: &Path, names: &[&str]) {
    let file = folder.join("shape.ll");
    let write =
        |shape: &Shape, n| fs::write(&file, shape.module(n)).expect("the folder is writable");
    // Merging needs no analysis, but has those to update that are cached.
    let prelude = |shape: &Shape| {
        if shape.peer == MERGE_BLOCKS { "require<loops>" } else { "no-op-function" }
    };
    let stock = |shape: &Shape| once(&file, prelude(shape), shape.peer.stock);
    let ours =
        |shape: &Shape| median([(); 3].map(|()| once(&file, prelude(shape), shape.peer.ours)));

    println!(
        "| Shape | Stock ms | Ours ms | Speed-up | Stock MiB | Ours MiB | Ours at 10x, ms | MiB | Growth |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for shape in shapes::all().filter(|shape| names.is_empty() || names.contains(&shape.name)) {
        write(shape, compared_size(shape));
        let Sample { ms, mib } = ours(shape);
        let [stock_ms, speedup, stock_mib] = if shape.peer.stock.is_empty() {
            Default::default()
        } else {
            let stock = stock(shape);
            [
                format!("{:.0}", stock.ms),
                format!("{:.1}x", stock.ms / ms),
                format!("{:.0}", stock.mib),
            ]
        };
        write(shape, 10 * compared_size(shape));
        let huge = ours(shape);
        println!(
            "| `{}` | {stock_ms} | {ms:.1} | {speedup} | {stock_mib} | {mib:.0} | {:.0} | {:.0} | {:.0}x |",
            shape.name,
            huge.ms,
            huge.mib,
            huge.ms / ms,
        );
    }

    if names.is_empty() {
        let curves = shapes::all().filter(|shape| PLOTTED.contains(&shape.name)).map(|shape| {
            let mut curves = Curves { name: shape.name, stock: Vec::new(), ours: Vec::new() };
            for &n in PLOTTED_SIZES {
                write(shape, n);
                curves.ours.push((n as f64, ours(shape).ms));
                if curves.stock.last().is_none_or(|&(_, ms)| ms < PATIENCE_MS) {
                    curves.stock.push((n as f64, stock(shape).ms));
                }
            }
            curves
        });
        let picture = Path::new(TEST_DIR).join("../docs/scaling.svg");
        plot::draw(&Vec::from_iter(curves), &picture).expect("the plot can be drawn");
    }
}
