// Package sockets is the _socket and select modules, which exist only on Unix.
package sockets
