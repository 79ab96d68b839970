//! Reads modules.

use std::ffi::c_void;

use std::sync::Once;

use crate::ffi::{Sink, Text};

unsafe extern "C" {
    fn ssap_parse(
        context: *mut c_void,
        name: Text,
        bytes: *const u8,
        length: usize,
        on_error: Sink<Text>,
    ) -> *mut c_void;
    fn ssap_bitcode_producer(bytes: *const u8, length: usize, out: Sink<Text>);
    safe fn ssap_keep_debug_info_as_read();
}

/// The tool that wrote some bitcode, such as `LLVM22.1.8`, if the bytes say.
pub fn bitcode_producer(bytes: &[u8]) -> Option<String> {
    let mut producer = None;
    let mut keep = |text: Text| producer = Some(text.to_string_lossy());
    // SAFETY: the pointer and the length are a slice's.
    unsafe { ssap_bitcode_producer(bytes.as_ptr(), bytes.len(), Sink::new(&mut keep)) };
    producer
}

/// Stops LLVM's readers from verifying modules that have debug info, in the whole process. They
/// would end the process on invalid code, and drop invalid debug info.
pub fn keep_debug_info_as_read() {
    static DONE: Once = Once::new();
    DONE.call_once(|| ssap_keep_debug_info_as_read());
}

/// Parses text or bitcode into a new `LLVMModuleRef`, or returns LLVM's message.
///
/// # Safety
/// `context` must be a live `LLVMContextRef` that nothing else uses during the call.
pub unsafe fn parse(context: *mut c_void, name: &str, bytes: &[u8]) -> Result<*mut c_void, String> {
    let mut message = String::new();
    let mut on_error = |text: Text| message = text.to_string_lossy();
    // SAFETY: the caller's promise; the pointer and the length are a slice's.
    let module = unsafe {
        ssap_parse(context, Text::new(name), bytes.as_ptr(), bytes.len(), Sink::new(&mut on_error))
    };
    if module.is_null() { Err(message) } else { Ok(module) }
}
