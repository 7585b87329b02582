declare module "jstat" {
  const jStat: { studentt: { inv(chance: number, degreesOfFreedom: number): number } };
  export default jStat;
}
