//! What the tests and the benchmark share: LLVM's tools, and programs to run the passes on.
#![forbid(unsafe_code)]

pub mod checks;
pub mod peers;
pub mod programs;
pub mod random;
pub mod shapes;
pub mod tools;
