/** Said by the page if its worker does not start, and by the worker if the bots' code does not come. */
export const NO_BOT = 'The bot could not be loaded. Check your connection.';
