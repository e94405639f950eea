import { expect, test } from 'vitest';
import { checkPii } from '../../src/checks/pii/pii.ts';

const found = async (text: string, config = {}) =>
  ((await checkPii(config, { text })).details?.pii_entities ?? []).map(({ entity, span }) => `${entity} ${span}`);

test.each([
  ['Pay with 2223 0000 0000 0007', 'CREDIT_CARD 2223 0000 0000 0007'],
  ['4111-1111-1111-1111', 'CREDIT_CARD 4111-1111-1111-1111'],
  ['4111 1111 1111 1111 123', 'CREDIT_CARD 4111 1111 1111 1111'],
  ['amex 3782 822463 10005', 'CREDIT_CARD 3782 822463 10005'],
  ['to GB82 WEST 1234 5698 7654 32 please', 'IBAN_CODE GB82 WEST 1234 5698 7654 32'],
  ['write to kim.lee+x@mail.example.com.', 'EMAIL_ADDRESS kim.lee+x@mail.example.com'],
  ['see https://example.com/a?b=1).', 'URL https://example.com/a?b=1'],
  ['host 192.0.2.44.', 'IP_ADDRESS 192.0.2.44'],
  ['host 2001:db8::1', 'IP_ADDRESS 2001:db8::1'],
  ['it is 536-90-4399', 'US_SSN 536-90-4399'],
  ['ssn 536904399', 'US_SSN 536904399'],
  ['it is 912-70-1234', 'US_ITIN 912-70-1234'],
  ['passport no. A12345678', 'US_PASSPORT A12345678'],
  ["driver's license D1234567", 'US_DRIVER_LICENSE D1234567'],
  ['bank account 945456787654', 'US_BANK_NUMBER 945456787654'],
  ['prescriber AB1234563', 'MEDICAL_LICENSE AB1234563'],
  ['send 1BvBMSEYstWetqTFn5Au4m4GFg7xJaNVN2', 'CRYPTO 1BvBMSEYstWetqTFn5Au4m4GFg7xJaNVN2'],
  ['send bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4', 'CRYPTO bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4'],
  ['on (202) 555-0143', 'PHONE_NUMBER (202) 555-0143'],
  ['on +44 20 7946 0958', 'PHONE_NUMBER +44 20 7946 0958'],
  ['Please ask Maria Lopez about it', 'PERSON Maria Lopez'],
  ['Dr. Okonkwo is late', 'PERSON Okonkwo'],
  ['my name is zbigniew', 'PERSON zbigniew'],
  ['She moved to New Zealand', 'LOCATION New Zealand'],
  ['Send it to 221B Baker Street', 'LOCATION 221B Baker Street'],
  ['Hauptstraße 5', 'LOCATION Hauptstraße 5'],
  ['He is a devout Buddhist', 'NRP Buddhist'],
  ['born 1984-03-08', 'DATE_TIME 1984-03-08'],
  ['due 3 March 2026', 'DATE_TIME 3 March 2026'],
])('finds it in %j', async (text, finding) => expect(await found(text)).toEqual([finding]));

test.each([
  'order 1767225600009 shipped',
  'CONFIRMATION for gate B12',
  'flight ZZ204',
  "Don't deploy the Python service to Kubernetes",
  'Mark the task as done. Will it work?',
  'Translate this into German.',
  '4111 1111 1111 1112',
  'GB82WEST12345698765433',
  '1BvBMSEYstWetqTFn5Au4m4GFg7xJaNVN3',
  'run main.py with items[::2]',
  'version 1.2.3 costs 1234567.89',
])('finds nothing in %j', async (text) => expect(await found(text)).toEqual([]));

test('allow list, disabled entities and threshold', async () => {
  const text = 'Mail kim@example.com from 192.0.2.44';
  expect(await found(text, { allow_list: ['EXAMPLE.com'] })).toEqual(['IP_ADDRESS 192.0.2.44']);
  expect(await found(text, { disabled_pii_entities: ['EMAIL_ADDRESS'] })).toEqual(['IP_ADDRESS 192.0.2.44']);
  expect(await found(text, { confidence_threshold: 0.99 })).toEqual(['EMAIL_ADDRESS kim@example.com']);
});

test('finds an entity at the very end of a long text, with its offsets', async () => {
  const text = `${'some words '.repeat(2000)}kim@example.com`;
  const [entity] = (await checkPii({}, { text })).details.pii_entities;
  expect(text.slice(entity.start, entity.end)).toBe('kim@example.com');
});

test('a German noun is no name', async () => {
  expect(await found('Können Sie die Größe ändern? Bitte keine Gebühren.')).toEqual([]);
});
