// The little that we use of the libraries that ship no types.

declare module 'jstat' {
  const jStat: {
    gammaln(x: number): number;
    studentt: { inv(probability: number, degrees: number): number };
    chisquare: { inv(probability: number, degrees: number): number };
  };
  export default jStat;
}
