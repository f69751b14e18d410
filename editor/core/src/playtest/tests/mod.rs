mod causes;
mod chains;
mod corpus;
mod generated;
mod generator;
mod harness;
mod puzzles;
mod story;
