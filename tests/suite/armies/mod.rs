//! The Armies rules, on scripted dice.

mod aftermath;
mod battle;
mod commanders;
mod stat_block;
mod strategy;
mod withdraw;
