import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { codeOf, messageOf, PenstockError } from '@penstock/model';
import { draftPathFor, readIfPresent, syncPath } from './atomic.ts';

/** Encrypts what the workspace must not hold in the clear. */
export interface Vault {
  /** Gives one line of ASCII. */
  seal(text: string): string;
  /** Throws WrongKeyError for a text sealed with another key, and PenstockError for a damaged one. */
  open(sealed: string): string;
  /** Tells two texts apart, and gives nobody without the key a way to guess either. */
  keyedHash(text: string): string;
}

export class WrongKeyError extends PenstockError {}

const VERSION = 1;
const CIPHER = 'aes-256-gcm';
const IV_BYTES = 12;
const TAG_BYTES = 16;

/** The vault of PENSTOCK_KEY, or else of a private file in the user's configuration folder, made on first use. */
export async function openVault(): Promise<Vault> {
  const given = process.env.PENSTOCK_KEY?.trim();
  if (given) return vaultOf(given, 'PENSTOCK_KEY');
  const file = keyFile();
  return vaultOf(await keyFrom(file), file);
}

function keyFile(): string {
  const { XDG_CONFIG_HOME, APPDATA } = process.env;
  return path.join(XDG_CONFIG_HOME || APPDATA || path.join(homedir(), '.config'), 'penstock', 'key');
}

async function keyFrom(file: string): Promise<string> {
  let key: string;
  try {
    key = ((await readIfPresent(file)) ?? (await createKey(file))).trim();
  } catch (cause) {
    throw new PenstockError(
      `The encryption key cannot be kept in ${file} (${messageOf(cause)}). Set PENSTOCK_KEY to a long random text, and keep a copy of it.`,
      { cause },
    );
  }
  if (key) return key;
  throw new PenstockError(`The key file ${file} is empty. Restore it from a backup, or delete it to get a new key.`);
}

async function createKey(file: string): Promise<string> {
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  const draft = draftPathFor(file);
  try {
    await writeFile(draft, `${randomBytes(32).toString('base64url')}\n`, { mode: 0o600 });
    await syncPath(draft);
    // Unlike a rename, a link never replaces the key that another process has just made and used.
    await link(draft, file);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  } finally {
    await rm(draft, { force: true });
  }
  return readFile(file, 'utf8');
}

function vaultOf(secret: string, source: string): Vault {
  const derived = Buffer.from(hkdfSync('sha256', secret, 'penstock', `vault ${VERSION}`, 36));
  const key = derived.subarray(0, 32);
  // Tells another key from damage, so that each gets its own advice.
  const keyId = derived.subarray(32).toString('hex');
  const hashKey = Buffer.from(hkdfSync('sha256', secret, 'penstock', 'digest', 32));
  return {
    keyedHash: (text) => createHmac('sha256', hashKey).update(text).digest('hex').slice(0, 32),
    seal(text) {
      const iv = randomBytes(IV_BYTES);
      const cipher = createCipheriv(CIPHER, key, iv);
      const bytes = Buffer.concat([iv, cipher.update(text, 'utf8'), cipher.final(), cipher.getAuthTag()]);
      return `v${VERSION}.${keyId}.${bytes.toString('base64url')}`;
    },
    open(sealed) {
      const [, version, sealedWith, payload = ''] = /^v(\d+)\.([0-9a-f]{8})\.(.*)$/.exec(sealed.trim()) ?? [];
      if (Number(version) > VERSION) {
        throw new PenstockError('This was encrypted by a newer Penstock. Upgrade Penstock to open it.');
      }
      if (sealedWith !== undefined && sealedWith !== keyId) {
        throw new WrongKeyError(
          `This was encrypted with another key than the one in ${source}. Set PENSTOCK_KEY to the key that was in use then: its old value, or the text of ${keyFile()} on that machine.`,
        );
      }
      try {
        const bytes = Buffer.from(payload, 'base64url');
        const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, IV_BYTES), { authTagLength: TAG_BYTES });
        decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
        return Buffer.concat([decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()]).toString();
      } catch (cause) {
        throw new PenstockError('The encrypted text is damaged. Restore its file from a backup.', { cause });
      }
    },
  };
}
