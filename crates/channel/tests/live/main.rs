mod crossing;
mod lobby;
mod record;
mod room;
mod seating;
mod time;
