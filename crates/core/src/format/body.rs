//! What each type of record says about itself, so that the rest of the core need not know types.

use std::any::Any;

use chrono::NaiveDate;
use serde::{Serialize, de::DeserializeOwned};

use crate::value::{Refusal, Symbol};

/// The body of a record of any known type.
pub trait Content: Any + Send + Sync {
    /// One line that stands for the record in lists.
    fn headline(&self) -> String;

    fn symbols(&self) -> Vec<Symbol> {
        Vec::new()
    }

    /// The day on which the record says that it happened.
    fn claimed_date(&self) -> Option<NaiveDate> {
        None
    }

    /// Records of one type with the same key state the same fact, which counts once.
    fn natural_key(&self) -> Option<String> {
        None
    }
}

/// The body of a record of one type.
pub trait Body: Content + Serialize + DeserializeOwned + PartialEq {
    const KIND: &'static str;

    /// What the rules rely on. A body that fails this is kept, and shown as unreadable.
    fn sound(&self) -> Result<(), Refusal> {
        Ok(())
    }

    /// What Priors asks for before it writes one. Other writers are not held to this.
    fn complete(&self, _today: NaiveDate) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether two copies of one fact say the same.
    fn agrees(&self, other: &Self) -> bool {
        self == other
    }

    /// What a revision may not change.
    fn may_follow(&self, _earlier: &Self) -> Result<(), Refusal> {
        Ok(())
    }
}
