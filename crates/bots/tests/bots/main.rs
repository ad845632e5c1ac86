mod connect_four;
mod dots_levels;
mod review;
mod solver;
mod support;
