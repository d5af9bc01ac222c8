//! A list of records, stored with a section for each field. The table `materials` is the section `materials.count`,
//! and then `materials.density` with the density of every material, and so on. A new field is a new section, so the
//! old ones never change.
//!
//! One function lists the fields of a record, and serves both to write and to read it: see [`super::fields`].

use alloc::vec::Vec;

use borsh::BorshDeserialize;

use super::sections::{self, Section, Sections};
use super::values::{Value, decode, encode};
use crate::LoadError;

/// The item of a table's section that holds its number of rows, as a `u32`.
const COUNT: &str = "count";

/// Is shown each field of a row, in the same order for every row. A writer stores the value; a reader replaces it.
pub(super) trait Fields {
    /// The work of the two methods below.
    fn visit<T: Value>(&mut self, name: &'static str, value: &mut T, if_missing: Option<T>);

    /// A field that every save has.
    fn always<T: Value>(&mut self, name: &'static str, value: &mut T) {
        self.visit(name, value, None);
    }

    /// A field that is left out if it is `usual` in every row, and is `usual` wherever it is missing. Add each new
    /// field this way: then older saves open, and older builds open the saves that make no use of it. `usual` is part
    /// of the format, so it can never change.
    fn unless<T: Value>(&mut self, name: &'static str, value: &mut T, usual: T) {
        self.visit(name, value, Some(usual));
    }
}

/// Appends the sections of a table.
pub(super) fn write<Row>(
    bytes: &mut Vec<u8>,
    table: &str,
    rows: impl IntoIterator<Item = Row>,
    fields: impl Fn(&mut Row, &mut Writer),
) {
    let mut writer = Writer { columns: Vec::new(), next: 0 };
    let mut count = 0_u32;
    for mut row in rows {
        writer.next = 0;
        fields(&mut row, &mut writer);
        count += 1;
    }
    sections::write(bytes, [table, COUNT], |bytes| encode(&count, bytes));
    for column in writer.columns.iter().filter(|column| column.is_needed) {
        sections::write(bytes, [table, column.name], |bytes| bytes.extend_from_slice(&column.bytes));
    }
}

/// Reads a table of at most `max_rows`. Each row starts as a copy of `blank`.
pub(super) fn read<'s, 'a, Row: Clone>(
    sections: &'s mut Sections<'a>,
    table: &'s str,
    max_rows: u32,
    blank: Row,
    fields: impl Fn(&mut Row, &mut Reader<'s, 'a>),
) -> Result<Vec<Row>, LoadError> {
    // A table that a later version adds is missing from the saves before it.
    let count = match sections.take([table, COUNT])? {
        Some(section) => decode(section.contents)?,
        None => 0,
    };
    if count > max_rows {
        return Err(LoadError::Corrupt);
    }

    let mut reader = Reader { sections, table, columns: Vec::new(), next: 0, outcome: Ok(()) };
    let mut rows = Vec::new();
    for _ in 0..count {
        let mut row = blank.clone();
        reader.next = 0;
        fields(&mut row, &mut reader);
        reader.outcome?;
        rows.push(row);
    }
    let is_used_up = reader.columns.iter().flatten().all(|column| column.contents.is_empty());
    if is_used_up { Ok(rows) } else { Err(LoadError::Corrupt) }
}

/// Reads a table of exactly one row.
pub(super) fn read_one<'s, 'a, Row: Clone>(
    sections: &'s mut Sections<'a>,
    table: &'s str,
    blank: Row,
    fields: impl Fn(&mut Row, &mut Reader<'s, 'a>),
) -> Result<Row, LoadError> {
    read(sections, table, 1, blank, fields)?.pop().ok_or(LoadError::Corrupt)
}

pub(super) struct Writer {
    /// One for each field.
    columns: Vec<Column>,
    /// Which field of the row comes next.
    next: usize,
}

/// One field of all the rows so far.
struct Column {
    name: &'static str,
    bytes: Vec<u8>,
    is_needed: bool,
}

impl Writer {
    fn next_column(&mut self, name: &'static str) -> &mut Column {
        if self.next == self.columns.len() {
            self.columns.push(Column { name, bytes: Vec::new(), is_needed: false });
        }
        self.next += 1;
        &mut self.columns[self.next - 1]
    }
}

impl Fields for Writer {
    fn visit<T: Value>(&mut self, name: &'static str, value: &mut T, if_missing: Option<T>) {
        let column = self.next_column(name);
        column.is_needed |= if_missing.as_ref() != Some(value);
        encode(&value.to_stored(), &mut column.bytes);
    }
}

pub(super) struct Reader<'s, 'a> {
    sections: &'s mut Sections<'a>,
    table: &'s str,
    /// For each field, what is still unread of its section, or `None` if the save has no such section.
    columns: Vec<Option<Section<'a>>>,
    /// Which field of the row comes next.
    next: usize,
    /// The first error. It is kept here so that a list of fields needs no `?` on each line.
    outcome: Result<(), LoadError>,
}

// `visit` is compiled once for each type of value, so all that does not depend on the type is in these methods.
impl<'a> Reader<'_, 'a> {
    /// What is unread of the next field's section. `None` if there is no such section, or after an error.
    fn next_column(&mut self, name: &str, may_be_missing: bool) -> Option<&mut &'a [u8]> {
        if self.outcome.is_ok() && self.next == self.columns.len() {
            match self.sections.take([self.table, name]) {
                Ok(None) if !may_be_missing => self.fail_as_corrupt(),
                Ok(section) => self.columns.push(section),
                Err(error) => self.outcome = Err(error),
            }
        }
        self.outcome.as_ref().ok()?;
        self.next += 1;
        self.columns[self.next - 1].as_mut().map(|section| &mut section.contents)
    }

    fn fail_as_corrupt(&mut self) {
        self.outcome = Err(LoadError::Corrupt);
    }

    /// The checksum was right, so a value that means nothing here was meant by a later version.
    fn fail_as_unsupported(&mut self) {
        self.outcome = Err(self.columns[self.next - 1].map_or(LoadError::Corrupt, |section| section.unsupported()));
    }
}

impl Fields for Reader<'_, '_> {
    fn visit<T: Value>(&mut self, name: &'static str, value: &mut T, if_missing: Option<T>) {
        let Some(column) = self.next_column(name, if_missing.is_some()) else {
            if let Some(usual) = if_missing {
                *value = usual;
            }
            return;
        };
        match T::Stored::deserialize(column).ok().map(T::from_stored) {
            Some(Some(read)) => *value = read,
            Some(None) => self.fail_as_unsupported(),
            None => self.fail_as_corrupt(),
        }
    }
}
