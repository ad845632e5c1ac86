//! An opening book: the value of the positions that have one number of pieces.
//!
//! A search that starts earlier stops there, so one layer answers for the whole opening.
//!
//! The file is `C4B`, the format's version, and the number of pieces, which is even. Then come two bits for
//! each slot, lowest first: 0 for no value, or else the value plus 2. Slots are in order of shape (the
//! columns' heights) and then of colouring (which pieces are the first player's). Of a shape and its mirror
//! image, only the lesser is stored.

use alloc::vec::Vec;
use core::fmt;

use connect_four_rules::{COLUMNS, Position, ROWS};

use super::cells::{STRIDE, column_cells};
use super::node::Node;

const MAGIC: [u8; 4] = *b"C4B\x01";
const HEADER_LEN: usize = MAGIC.len() + 1;
const MOST_PIECES: u32 = 12;

/// The values with which a search of the opening ends.
#[derive(Clone, Copy)]
pub struct Book<'a>(&'a [u8]);

/// The bytes are not a whole book of this version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BadBook;

impl fmt::Display for BadBook {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("That is not a whole Connect Four opening book of version 1.")
    }
}

impl core::error::Error for BadBook {}

impl Book<'static> {
    /// Six pieces, in 2 KB: enough for each seat's first three moves.
    pub const SHORT: Self = Self(include_bytes!("../../books/connect-four-6.bin"));

    /// Twelve pieces, in 2 MB, from where a search soon reaches the end. Only a program that calls this
    /// holds the bytes.
    pub fn full() -> Self {
        Self(include_bytes!("../../books/connect-four-12.bin"))
    }
}

impl<'a> Book<'a> {
    /// The book in a file's bytes, which it borrows.
    pub fn read(bytes: &'a [u8]) -> Result<Self, BadBook> {
        let pieces = bytes.strip_prefix(&MAGIC).and_then(<[u8]>::first).ok_or(BadBook)?;
        let layout = Layout::new((*pieces).into()).ok_or(BadBook)?;
        if bytes.len() == layout.file_len() { Ok(Self(bytes)) } else { Err(BadBook) }
    }

    /// The file that holds these values. None unless every position has `pieces` pieces, an even number up
    /// to twelve, and is still being played.
    pub fn write(pieces: u32, values: impl IntoIterator<Item = (Position, i32)>) -> Option<Vec<u8>> {
        let layout = Layout::new(pieces)?;
        let mut bytes = [&MAGIC[..], &[pieces as u8]].concat();
        bytes.resize(layout.file_len(), 0);
        for (position, value) in values {
            let slot = layout.slot(Node::of(&position)).filter(|_| position.finish().is_none())?;
            bytes[HEADER_LEN + slot / 4] |= ((value.signum() + 2) as u8) << (slot % 4 * 2);
        }
        Some(bytes)
    }

    /// How many pieces its positions have.
    pub fn pieces(self) -> u32 {
        self.0[MAGIC.len()].into()
    }

    pub(super) fn value(self, layout: &Layout, node: Node) -> Option<i32> {
        let slot = layout.slot(node)?;
        let code = (self.0[HEADER_LEN + slot / 4] >> (slot % 4 * 2)) % 4;
        (code != 0).then(|| i32::from(code) - 2)
    }
}

/// Where each position is in a book.
pub(super) struct Layout {
    /// In order. A shape is the heights as octal digits, the left column's highest.
    shapes: Vec<u32>,
    colourings: usize,
}

impl Layout {
    pub fn new(pieces: u32) -> Option<Self> {
        (pieces <= MOST_PIECES && pieces.is_multiple_of(2)).then(|| {
            let mut shapes = Vec::new();
            add_shapes(&mut shapes, 0, COLUMNS, pieces);
            Self { shapes, colourings: binomial(pieces, pieces / 2) }
        })
    }

    fn file_len(&self) -> usize {
        HEADER_LEN + (self.shapes.len() * self.colourings).div_ceil(4)
    }

    fn slot(&self, node: Node) -> Option<usize> {
        let height = |column: u32| (node.occupied & column_cells(column)).count_ones();
        let shape = (0..COLUMNS).fold(0, |shape, column| shape * 8 + height(column));
        let least = shape.min(mirrored(shape));
        let (mut colouring, mut seen, mut own) = (0, 0, 0);
        for step in 0..COLUMNS {
            let column = if shape == least { step } else { COLUMNS - 1 - step };
            for row in 0..height(column) {
                if node.own >> (column * STRIDE + row) & 1 == 1 {
                    own += 1;
                    colouring += binomial(seen, own);
                }
                seen += 1;
            }
        }
        Some(self.shapes.binary_search(&least).ok()? * self.colourings + colouring)
    }
}

fn add_shapes(shapes: &mut Vec<u32>, start: u32, columns: u32, pieces: u32) {
    if columns > 0 {
        for height in 0..=pieces.min(ROWS) {
            add_shapes(shapes, start * 8 + height, columns - 1, pieces - height);
        }
    } else if pieces == 0 && start <= mirrored(start) {
        shapes.push(start);
    }
}

fn mirrored(shape: u32) -> u32 {
    (0..COLUMNS).fold(0, |mirror, column| mirror * 8 + (shape >> (3 * column)) % 8)
}

fn binomial(all: u32, chosen: u32) -> usize {
    (0..chosen).fold(1, |ways, step| ways * all.saturating_sub(step) / (step + 1)) as usize
}
