// The cache that holds the Capture page for use with no connection.
export const SHELF = "madis-capture";
