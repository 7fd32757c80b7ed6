//! Scores and decisions, and how they turned out.

pub mod call;
pub mod decision;
pub mod lesson;
pub mod outcome;
pub mod rating;
pub mod reported;
pub mod rubric;
pub mod score;
pub mod track;
pub mod trade;
