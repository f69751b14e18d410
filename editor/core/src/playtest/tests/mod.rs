mod causes;
mod generated;
mod generator;
mod rig;
mod story;
