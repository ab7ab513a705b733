//! Every whole-program test, in one binary.
