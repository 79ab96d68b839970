//! Generated functions of every shape: right, and within a small stack. The benchmark times them.

use std::{fs, thread};

use ssapasses::inkwell::context::Context;
use ssapasses::inkwell::memory_buffer::MemoryBuffer;
use ssapasses_test::shapes::{SHAPES, Shape};
use ssapasses_test::tools::assert_same_as_stock;

#[test]
fn the_text_is_stocks() {
    let folder = tempfile::tempdir().unwrap();
    // The first size gets dense phi placement, and the second sparse.
    for (shape, n) in SHAPES.iter().flat_map(|shape| [(shape, 12), (shape, 601)]) {
        let file = folder.path().join(format!("{}-{n}.ll", shape.name));
        fs::write(&file, shape.module(n)).unwrap();
        let promoted = assert_same_as_stock(&file);
        assert!(!promoted.contains("alloca"), "{}", shape.name);
        assert_eq!(promoted.matches(" = phi ").count(), (shape.phis)(n), "{}", shape.name);
    }
}

/// Parses and promotes on a thread with a 2 MiB stack, and checks the counts in the remark.
fn promote_on_small_stack(shape: Shape, n: usize, pipeline: &'static str) {
    let promote = move || {
        let (context, text) = (Context::create(), shape.module(n));
        let buffer = MemoryBuffer::create_from_memory_range_copy(text.as_bytes(), shape.name);
        let module = context.create_module_from_ir(buffer).unwrap();
        ssapasses::run_with_remarks(&module, pipeline).unwrap().remarks
    };
    let remarks =
        thread::Builder::new().stack_size(2 << 20).spawn(promote).unwrap().join().unwrap();
    let [promoted] = &remarks[..] else { panic!("{}: {remarks:?}", shape.name) };
    let phis = format!(" with {} phi", (shape.phis)(n));
    assert!(promoted.message.contains(&phis), "{}: {}", shape.name, promoted.message);
}

fn shape(name: &str) -> Shape {
    *SHAPES.iter().find(|shape| shape.name == name).unwrap()
}

#[test]
fn a_million_blocks_fit_a_small_stack() {
    promote_on_small_stack(shape("long_lived"), 500_000, "mem2reg-rs");
}

#[test]
fn deep_nests_fit_a_small_stack() {
    for name in
        ["nested_scopes", "nested_loops", "idle_nested_loops", "nested_pointers", "copy_chain"]
    {
        promote_on_small_stack(shape(name), 100_000, "mem2reg-rs<hoist;lifetimes>");
    }
}
