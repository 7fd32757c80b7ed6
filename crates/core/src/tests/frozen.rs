//! Files saved by each released format, which every later version must open whole.
