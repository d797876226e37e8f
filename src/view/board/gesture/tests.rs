//! Gestures, as inputs and the actions that they come to.
