mod causes;
mod chains;
mod generated;
mod generator;
mod rig;
mod story;
