//! Types that cross between Rust and C++; `shim/shim.h` is their other half.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::slice;

/// Declares a handle on an LLVM object that outlives `'f`.
macro_rules! handle {
    ($(#[$attribute:meta])* $visibility:vis $name:ident) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        $visibility struct $name<'f>(
            std::ptr::NonNull<std::ffi::c_void>,
            std::marker::PhantomData<&'f ()>,
        );
    };
}
pub(crate) use handle;

/// Borrowed bytes, not terminated by NUL.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Text<'a> {
    data: *const u8,
    length: usize,
    bytes: PhantomData<&'a [u8]>,
}

impl<'a> Text<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { data: text.as_ptr(), length: text.len(), bytes: PhantomData }
    }

    /// A copy for messages. LLVM's names need not be UTF-8.
    pub(crate) fn to_string_lossy(self) -> String {
        if self.data.is_null() {
            return String::new();
        }
        // SAFETY: a `Text` is made from a live string, here or in the shim.
        String::from_utf8_lossy(unsafe { slice::from_raw_parts(self.data, self.length) }).into()
    }
}

/// A closure on one side of the boundary that the other side hands any number of items.
#[repr(C)]
pub(crate) struct Sink<'a, Item> {
    closure: *mut c_void,
    call: unsafe extern "C" fn(*mut c_void, Item),
    borrow: PhantomData<&'a mut ()>,
}

impl<'a, Item> Sink<'a, Item> {
    /// The closure runs below C++ frames, so a panic in it aborts.
    pub(crate) fn new<F: FnMut(Item)>(closure: &'a mut F) -> Self {
        unsafe extern "C" fn call<Item, F: FnMut(Item)>(closure: *mut c_void, item: Item) {
            // SAFETY: `new` paired this function with an `F`, which the sink still borrows.
            unsafe { (*closure.cast::<F>())(item) }
        }
        Self { closure: (closure as *mut F).cast(), call: call::<Item, F>, borrow: PhantomData }
    }
}

impl Sink<'_, Text<'_>> {
    /// Hands text to a closure in C++, which copies what it wants to keep.
    pub(crate) fn send_text(&self, text: &str) {
        let text = Text { data: text.as_ptr(), length: text.len(), bytes: PhantomData };
        // SAFETY: the shim paired `call` with `closure`.
        unsafe { (self.call)(self.closure, text) }
    }
}

/// The result of a shim function that may fill in an out-parameter.
///
/// # Safety
/// `fill` must have written to its argument if it returns true.
pub(crate) unsafe fn filled<T>(fill: impl FnOnce(*mut T) -> bool) -> Option<T> {
    let mut out = MaybeUninit::uninit();
    // SAFETY: the caller's promise.
    fill(out.as_mut_ptr()).then(|| unsafe { out.assume_init() })
}
