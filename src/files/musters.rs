//! Musters, kept to be used again.

use std::path::Path;

use super::{FileError, Source, outline::Head, replace, ron_file::encode};
use crate::{
    level::{MUSTER_VERSION, Muster},
    rules::Faults,
};

impl Source {
    pub fn muster(&self) -> Result<Muster, FileError> {
        let Head::Muster(version) = Head::of(&self.text) else {
            return Err(self.fault_at(1, "this is not a muster: one begins `(muster_version: 1,`"));
        };
        self.require_version("muster", version, MUSTER_VERSION)?;
        let (muster, mut faults) = (self.parse::<Muster>()?, Faults::default());
        muster.check(&mut faults);
        faults.finish(muster).map_err(|faults| self.locate("", faults))
    }
}

pub fn write_muster(muster: &Muster, path: &Path) -> Result<(), FileError> {
    replace(path, encode(muster, 2).as_bytes())
}
