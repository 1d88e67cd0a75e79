import { hashJson } from '@penstock/model';

const refusal = (status, reason) => [status, { reason, message: reason }];

/** The models API in memory, behind a network that can be down or lose its replies. */
export class Server {
  models = new Map();
  network = 'up';
  made = 0;
  streams = new Set();

  put(key, document) {
    const revision = document && hashJson(document);
    if (document) this.models.set(key, { key, revision, document });
    else this.models.delete(key);
    for (const stream of this.streams) if (stream.key === key) stream.tell();
    return this.models.get(key);
  }

  setNetwork(network) {
    this.network = network;
    if (network === 'down') for (const stream of this.streams) stream.fail();
  }

  answer(method, key, body) {
    if (method === 'POST') return [200, { ...this.put(`made-${++this.made}`, body.document), notes: [] }];
    if (key === undefined) return [200, [...this.models.keys()].map((name) => ({ key: name, name }))];
    const model = this.models.get(key);
    if (!model) return refusal(404, 'not-found');
    if (method === 'GET') return [200, model];
    if (![body.revision, hashJson(body.document)].includes(model.revision)) return refusal(409, 'conflict');
    return [200, { revision: this.put(key, body.document).revision }];
  }

  networkFor({ later }) {
    const server = this;
    const fetch = (url, { method, body = 'null' }) =>
      new Promise((resolve, reject) =>
        later('request', () => {
          const [status, reply] =
            this.network === 'down' ? [] : this.answer(method, url.split('/')[3], JSON.parse(body));
          const text = JSON.stringify(reply);
          if (this.network !== 'up') later('reply', () => reject(new Error('No answer.')));
          else later('reply', () => resolve({ ok: status === 200, status, text: async () => text }));
        }),
      );
    class EventSource {
      constructor(url) {
        this.key = url.split('/')[3];
        server.streams.add(this);
        if (server.network === 'down') this.fail();
        else this.tell();
      }
      tell() {
        const data = JSON.stringify({ type: 'model', revision: server.models.get(this.key)?.revision });
        later('event', () => server.streams.has(this) && this.onmessage({ data }));
      }
      fail() {
        later('event', () => server.streams.has(this) && this.onerror());
      }
      close() {
        server.streams.delete(this);
      }
    }
    return { fetch, EventSource };
  }
}
