import { randomUUID } from 'node:crypto';
import { formatBytes, formatCount, isJsonObject, type JsonObject, parseJson, stringifyJson } from '@penstock/model';
import { refusal, type SampleReply, type SampleRoute } from './route.ts';

// A sync remembers ids for longer than this process lives, and every `penstock run` has a sample of its own. So ids
// are random, never to be given out twice, and an update brings back a contact that was forgotten.

const MOST_CONTACTS = 1000;
const LARGEST_CONTACT = 4096;
const ID = /^[0-9a-f-]{36}$/;

const contacts = new Map<string, JsonObject>();

const missing = (id: string): SampleReply => refusal(404, `There is no contact ${id}.`);

function keep(id: string, body: string, status: number): SampleReply {
  const fields = parseJson(body);
  if (!isJsonObject(fields)) return refusal(400, 'Send one contact, as a JSON object.');
  const contact: JsonObject = { ...contacts.get(id), ...fields, id };
  if (typeof contact.email !== 'string' || !contact.email.includes('@'))
    return refusal(422, 'A contact needs an email address with an @ in it.');
  if (Buffer.byteLength(stringifyJson(contact)) > LARGEST_CONTACT)
    return refusal(413, `A contact takes at most ${formatBytes(LARGEST_CONTACT)}.`);
  contacts.set(id, contact);
  const [oldest = ''] = contacts.keys();
  if (contacts.size > MOST_CONTACTS) contacts.delete(oldest);
  return { status, body: contact };
}

export const CONTACT_ROUTES: SampleRoute[] = [
  {
    method: 'GET',
    path: '/contacts',
    about: `The last ${formatCount(MOST_CONTACTS)} contacts that were created since the sample started.`,
    confidential: true,
    answer: () => ({ body: [...contacts.values()] }),
  },
  {
    method: 'POST',
    path: '/contacts',
    about: 'Creates a contact, which needs an email, and answers with it and its id.',
    answer: ({ body }) => keep(randomUUID(), body, 201),
  },
  {
    method: 'PATCH',
    path: '/contacts/{id}',
    about: 'Changes the fields that are sent. A contact that the sample has forgotten is made again.',
    answer: ({ id, body }) => (ID.test(id) ? keep(id, body, 200) : missing(id)),
  },
  {
    method: 'DELETE',
    path: '/contacts/{id}',
    about: 'Removes a contact.',
    answer: ({ id }) => (contacts.delete(id) ? { status: 204, body: '' } : missing(id)),
  },
];
