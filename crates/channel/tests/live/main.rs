mod crossing;
mod handshake;
mod lobby;
mod record;
mod room;
mod seating;
mod time;
