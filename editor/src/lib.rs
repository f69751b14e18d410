//! A level editor for first-person shooters.
