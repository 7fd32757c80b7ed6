//! Thirty-two bytes held as four words. WebAssembly compares arrays a byte at a time, and digests
//! and keys are compared more often than anything else.

/// Ordered as its bytes are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Bits(u64, u64, u64, u64);

impl Bits {
    pub fn new(bytes: [u8; 32]) -> Self {
        let (words, _) = bytes.as_chunks();
        let word = |at: usize| u64::from_be_bytes(words[at]);
        Self(word(0), word(1), word(2), word(3))
    }

    pub fn bytes(self) -> [u8; 32] {
        let words = [self.0, self.1, self.2, self.3].map(u64::to_be_bytes);
        let mut bytes = [0; 32];
        bytes.copy_from_slice(words.as_flattened());
        bytes
    }
}
