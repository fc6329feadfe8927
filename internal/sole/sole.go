// Package sole lets this module's commands give package vm a promise that is too
// dangerous to accept from other programs.
package sole

// Collector says that, in a process that a vm.Command owns, nothing else starts a
// collection or changes the collector's settings. If something did, live memory could be freed.
var Collector bool
