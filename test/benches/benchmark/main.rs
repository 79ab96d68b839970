//! Times our passes against stock LLVM, and prints Markdown tables. Run `utils/benchmark`.

mod compiles;
mod guards;
mod measure;
mod plot;
mod programs;
mod shapes;

use std::env;

fn main() {
    let arguments: Vec<_> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    match arguments[..] {
        [] => {
            programs::report(folder.path(), &[]);
            shapes::report(folder.path(), &[]);
            compiles::report(folder.path());
            guards::report(folder.path());
        }
        ["programs", ref names @ ..] => programs::report(folder.path(), names),
        ["compiles"] => compiles::report(folder.path()),
        ["guards"] => guards::report(folder.path()),
        ["shapes", ref names @ ..] => shapes::report(folder.path(), names),
        _ => panic!(
            "usage: utils/benchmark [programs [PASS...] | compiles | guards | shapes [NAME...]]"
        ),
    }
}
