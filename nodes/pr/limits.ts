/** What one turn's messages may cost. A sender's own limits keep one flood from crowding out the others. */
export const LIMITS = {
  logged: 3000,
  loggedPerSender: 1000,
  readPerSender: 50,
  proposalsPerSender: 3,
  repliesPerSender: 3,
  modelCalls: 6,
  unreadPerSender: 2,
  modelBatch: 6,
  modelCharacters: 400,
} as const;
