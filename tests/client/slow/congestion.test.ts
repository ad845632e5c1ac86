process.env.DOTS_LEDGER_SECONDS = '5';
await import('../congestion.test.ts');

export {};
