//! Bytes that the library made and the caller frees.

/// Bytes that a call has made, such as a save.
pub(crate) struct LiteBytes(pub(crate) Vec<u8>);

/// The first byte. It is valid until `lite_bytes_free`.
#[unsafe(no_mangle)]
extern "C" fn lite_bytes_data(bytes: Option<&LiteBytes>) -> *const u8 {
    bytes.map_or(std::ptr::null(), |bytes| bytes.0.as_ptr())
}

/// How many bytes there are.
#[unsafe(no_mangle)]
extern "C" fn lite_bytes_length(bytes: Option<&LiteBytes>) -> usize {
    bytes.map_or(0, |bytes| bytes.0.len())
}

/// Frees the bytes.
#[unsafe(no_mangle)]
extern "C" fn lite_bytes_free(bytes: Option<Box<LiteBytes>>) {
    drop(bytes);
}
