//! Mistakes that do not stop a level from loading.
