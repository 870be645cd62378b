//! A log's bytes as rows of cells, in constant memory and with true line numbers.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Chain, Cursor, Read, Take};

use anyhow::{Result, ensure};
use csv::{ByteRecord, ReaderBuilder, Trim};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::input::MIB;

/// The longest row, in bytes. A row that lists 100,000 points fits.
const LONGEST_ROW: u64 = 4 * MIB;

/// The header must end within this many bytes and lines.
const HEAD_BYTES: u64 = MIB;
pub const HEAD_LINES: usize = 1000;

pub const SEPARATORS: [u8; 5] = *b",;\t| ";

/// The text of a file, with every kind of line end made `\n`. The CSV parser counts no other.
pub struct Text {
    decoded: DecodeReaderBytes<File, Vec<u8>>,
    after_return: bool,
}

impl Text {
    pub fn new(file: File) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        Self { decoded, after_return: false }
    }
}

impl Read for Text {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (read, mut kept) = (self.decoded.read(buffer)?, 0);
            for index in 0..read {
                let byte = buffer[index];
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(!(self.after_return && byte == b'\n'));
                self.after_return = byte == b'\r';
            }
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}

/// The first lines of a text, where its header is, and the rest of it.
pub struct Head {
    pub lines: Vec<Vec<u8>>,
    rest: BufReader<Text>,
}

impl Head {
    pub fn read(text: Text) -> io::Result<Self> {
        let (mut rest, mut lines) = (BufReader::new(text).take(HEAD_BYTES), Vec::new());
        while lines.len() < HEAD_LINES {
            let mut line = Vec::new();
            if rest.read_until(b'\n', &mut line)? == 0 {
                break;
            }
            lines.push(line);
        }
        Ok(Self { lines, rest: rest.into_inner() })
    }

    /// The rows below the line of this index.
    pub fn rows_below(self, header: usize, separator: u8) -> Records {
        let text = Cursor::new(self.lines[header + 1..].concat()).chain(self.rest).chain(b"\n".as_slice());
        let reader = parser(separator).from_reader(text.take(0));
        Records { reader, record: ByteRecord::new(), separator, lines_above: header as u64 + 1 }
    }
}

type Body = Chain<Chain<Cursor<Vec<u8>>, BufReader<Text>>, &'static [u8]>;

pub struct Records {
    reader: csv::Reader<Take<Body>>,
    record: ByteRecord,
    separator: u8,
    lines_above: u64,
}

impl Records {
    /// Moves to the next row that is neither empty nor a `#` comment. `false` at the end. Where the first column is
    /// free text, which may start with `#`, a row of `text_row` cells or more is no comment.
    pub fn advance(&mut self, text_row: Option<usize>) -> Result<bool> {
        loop {
            self.reader.get_mut().set_limit(2 * LONGEST_ROW);
            let found = self.reader.read_byte_record(&mut self.record)?;
            // The parser reads ahead, so its limit only bounds the memory. The row's own length decides.
            let length = (self.record.as_slice().len() + self.record.len().saturating_sub(1)) as u64;
            let fits = length <= LONGEST_ROW && self.reader.get_ref().limit() > 0;
            ensure!(fits, "a row is over {} MiB long, the limit", LONGEST_ROW / MIB);
            if !found {
                return Ok(false);
            }
            // A cell may hold a note of several lines, but one that holds rows has swallowed them.
            let holds_rows = |cell: &[u8]| {
                let separators = |line: &[u8]| line.iter().filter(|&&byte| byte == self.separator).count();
                cell.split(|&byte| byte == b'\n').skip(1).any(|line| separators(line) + 1 >= self.record.len().max(2))
            };
            ensure!(!self.record.iter().any(holds_rows), "a quote (\") is not closed; close it or remove it");
            let is_text_row = text_row.is_some_and(|cells| self.cells().count() >= cells);
            let is_comment = !is_text_row && self.cells().next().is_some_and(is_comment);
            if !is_comment && self.cells().any(|cell| !cell.is_empty()) {
                return Ok(true);
            }
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = &[u8]> {
        cells_of(&self.record, self.separator)
    }

    /// The line on which the current row starts, from 1.
    pub fn line(&self) -> u64 {
        let within = self.record.as_slice().iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.lines_above + self.reader.position().line().saturating_sub(1 + within).max(1)
    }
}

/// A spreadsheet's `#N/A` or `#REF!` is a bad cell and no comment.
fn is_comment(cell: &[u8]) -> bool {
    cell.starts_with(b"#") && !cell.starts_with(b"#N/A") && !cell.ends_with(b"!") && !cell.ends_with(b"?")
}

fn parser(separator: u8) -> ReaderBuilder {
    let mut parser = ReaderBuilder::new();
    parser.delimiter(separator).has_headers(false).flexible(true).trim(Trim::None);
    parser
}

/// A run of spaces is one separator.
fn cells_of(record: &ByteRecord, separator: u8) -> impl Iterator<Item = &[u8]> {
    record.iter().map(<[u8]>::trim_ascii).filter(move |cell| separator != b' ' || !cell.is_empty())
}

/// The cells of a line that may be the header. NumPy starts that with `# `.
pub fn split_header(line: &[u8], separator: u8) -> Vec<String> {
    let mut record = ByteRecord::new();
    let line = line.strip_prefix(b"# ").unwrap_or(line);
    // Bytes in memory, in rows of any length, cannot fail to parse.
    let _ = parser(separator).from_reader(line).read_byte_record(&mut record);
    cells_of(&record, separator).map(|cell| String::from_utf8_lossy(cell).trim().trim_matches('"').to_owned()).collect()
}
