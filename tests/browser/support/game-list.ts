import type { Locator, Page } from 'playwright-core';

/** The rows of My games whose text holds `text`. */
export const rows = (page: Page, text: string | RegExp = ''): Locator =>
  page.locator('.game-list li', { hasText: text });

/** Waits until a row reads like this. A timeout says what the rows held instead. */
export async function seeRow(page: Page, text: string | RegExp): Promise<Locator> {
  const row = rows(page, text).first();
  await row.waitFor().catch(async (cause: unknown) => {
    throw new Error(`no row with ${String(text)} in:\n${(await rows(page).allTextContents()).join('\n')}`, { cause });
  });
  return row;
}

export const openRow = async (page: Page, text: string | RegExp): Promise<void> =>
  (await seeRow(page, text)).getByRole('link').click();

export async function goHome(page: Page): Promise<void> {
  await page.locator('.brand').click();
  await page.locator('.stage').waitFor({ state: 'detached' });
}

export const waitForTitle = (page: Page, title: string): Promise<unknown> =>
  page.waitForFunction((wanted) => document.title === wanted, title, { polling: 100 });

/** The text of each part of the list that runs out of its row. */
export const cutOff = (page: Page): Promise<string[]> =>
  page.locator('.game-list :is(bdi, strong, span), .heads strong').evaluateAll((parts) =>
    parts.flatMap((part) => {
      const [own, tile] = [part.getBoundingClientRect(), part.closest('.tile')?.getBoundingClientRect()];
      return own.right > Math.min(tile?.right ?? 0, innerWidth) ? [part.textContent] : [];
    }),
  );
