//! Prints one of the huge functions, to profile a pass on: `cargo run --example shape NAME SIZE`.

use std::env;

use ssapasses_test::shapes;

fn main() {
    let [_, name, size] = &Vec::from_iter(env::args())[..] else {
        panic!("usage: shape NAME SIZE")
    };
    let shape = shapes::all().find(|shape| shape.name == name).expect("there is such a shape");
    print!("{}", shape.module(size.parse().expect("the size is a number")));
}
