use linkrank_sys as sys;

use crate::array::filled;
use crate::{Element, Result};

handle! {
    /// A result that the library finds room for.
    Table(linkrank_table), linkrank_table_destroy
}

impl Table {
    pub(crate) fn column<T: Element>(&self, index: u32) -> Result<Vec<T>> {
        let (mut kind, mut length) = (0, 0);
        call!(linkrank_table_column(self.0, index, &mut kind, &mut length))?;
        filled(length as usize, |values| call!(linkrank_table_copy(self.0, index, values)))
    }
}
