mod causes;
mod chains;
mod generated;
mod generator;
mod harness;
mod puzzles;
mod story;
