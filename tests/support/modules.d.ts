declare module "@digitalbazaar/eddsa-jcs-2022-cryptosuite" {
  interface Cryptosuite {
    canonize(document: unknown): Promise<string>;
    createVerifyData(options: {
      cryptosuite: Cryptosuite;
      document: object;
      proof: object;
    }): Promise<Uint8Array>;
    createVerifier(options: { verificationMethod: object }): Promise<{
      verify(options: { data: Uint8Array; signature: Uint8Array }): Promise<boolean>;
    }>;
  }
  export function createVerifyCryptosuite(): Cryptosuite;
}

declare module "base58-universal" {
  export function encode(bytes: Uint8Array): string;
  export function decode(text: string): Uint8Array;
}
