//! ChaCha8 (Bernstein, 2008) in WebAssembly's vector instructions, with the words and the methods of `chacha20`.
//!
//! That crate has no such code, and would take most of the time of a short game. The page's tests hold these dice
//! against the commands'.

use core::arch::wasm32::{
    u8x16_shuffle, u32x4, u32x4_add, u32x4_extract_lane, u32x4_shl, u32x4_shr, u32x4_splat, v128, v128_or,
    v128_xor,
};
use core::array::from_fn;

/// Four blocks of 16 words are made at once, one in each lane.
const WORDS: u64 = 64;

#[derive(Debug)]
pub(crate) struct ChaCha8Rng {
    key: [u8; 32],
    stream: u64,
    position: u64,
    /// Which 64 words of the stream are in `words`.
    batch: u64,
    words: [[u32; 4]; 16],
}

impl ChaCha8Rng {
    #[inline]
    pub(crate) fn from_seed(key: [u8; 32]) -> Self {
        Self { key, stream: 0, position: 0, batch: u64::MAX, words: [[0; 4]; 16] }
    }

    pub(crate) fn get_seed(&self) -> [u8; 32] {
        self.key
    }

    pub(crate) fn get_stream(&self) -> u64 {
        self.stream
    }

    pub(crate) fn set_stream(&mut self, stream: u64) {
        (self.stream, self.batch) = (stream, u64::MAX);
    }

    pub(crate) fn get_word_pos(&self) -> u128 {
        self.position.into()
    }

    pub(crate) fn set_word_pos(&mut self, position: u128) {
        self.position = position as u64;
    }

    #[inline(always)]
    pub(crate) fn next_u32(&mut self) -> u32 {
        if self.position / WORDS != self.batch {
            self.refill();
        }
        let index = (self.position % WORDS) as usize;
        self.position = self.position.wrapping_add(1);
        self.words[index % 16][index / 16]
    }

    #[inline(never)]
    fn refill(&mut self) {
        self.batch = self.position / WORDS;
        let block = self.batch * 4;
        let word = |bytes: &[u8], index: usize| u32::from_le_bytes(from_fn(|byte| bytes[index * 4 + byte]));
        let mut start = [u32x4_splat(0); 16];
        for index in 0..4 {
            start[index] = u32x4_splat(word(b"expand 32-byte k", index));
            start[index + 4] = u32x4_splat(word(&self.key, index));
            start[index + 8] = u32x4_splat(word(&self.key, index + 4));
        }
        start[12] = u32x4_add(u32x4_splat(block as u32), u32x4(0, 1, 2, 3));
        start[13] = u32x4_splat((block >> 32) as u32);
        start[14] = u32x4_splat(self.stream as u32);
        start[15] = u32x4_splat((self.stream >> 32) as u32);
        let mut state = start;
        for _ in 0..4 {
            quarter_round(&mut state, [0, 4, 8, 12]);
            quarter_round(&mut state, [1, 5, 9, 13]);
            quarter_round(&mut state, [2, 6, 10, 14]);
            quarter_round(&mut state, [3, 7, 11, 15]);
            quarter_round(&mut state, [0, 5, 10, 15]);
            quarter_round(&mut state, [1, 6, 11, 12]);
            quarter_round(&mut state, [2, 7, 8, 13]);
            quarter_round(&mut state, [3, 4, 9, 14]);
        }
        for (index, lanes) in self.words.iter_mut().enumerate() {
            let sum = u32x4_add(state[index], start[index]);
            *lanes = [
                u32x4_extract_lane::<0>(sum),
                u32x4_extract_lane::<1>(sum),
                u32x4_extract_lane::<2>(sum),
                u32x4_extract_lane::<3>(sum),
            ];
        }
    }
}

#[inline(always)]
fn quarter_round(state: &mut [v128; 16], [a, b, c, d]: [usize; 4]) {
    let mut mix = |sum: usize, term: usize, target: usize, bits: u32| {
        state[sum] = u32x4_add(state[sum], state[term]);
        state[target] = rotate_left(v128_xor(state[target], state[sum]), bits);
    };
    mix(a, b, d, 16);
    mix(c, d, b, 12);
    mix(a, b, d, 8);
    mix(c, d, b, 7);
}

#[inline(always)]
fn rotate_left(lanes: v128, bits: u32) -> v128 {
    match bits {
        16 => u8x16_shuffle::<2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13>(lanes, lanes),
        _ => v128_or(u32x4_shl(lanes, bits), u32x4_shr(lanes, 32 - bits)),
    }
}

impl PartialEq for ChaCha8Rng {
    fn eq(&self, other: &Self) -> bool {
        (self.key, self.stream, self.position) == (other.key, other.stream, other.position)
    }
}

impl Eq for ChaCha8Rng {}
