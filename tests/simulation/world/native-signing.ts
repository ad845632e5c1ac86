// For `node --import`: the SDK then signs with ed25519.ts.

import { registerHooks } from 'node:module';

registerHooks({
  resolve(specifier, context, next) {
    const isSigning = specifier === './signing.js' && context.parentURL?.includes('/@stellar/stellar-sdk/');
    return next(isSigning ? new URL('ed25519.ts', import.meta.url).href : specifier, context);
  },
});
