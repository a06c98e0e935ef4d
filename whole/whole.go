// Package whole writes a file whole or not at all, by way of a draft beside it. A draft's name is
// a dot, the file's name and a number.
package whole
