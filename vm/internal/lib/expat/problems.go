package expat

// A problem is one of Expat's error codes.
type problem int

// The problems that this parser reports.
const (
	badSyntax                     problem = 2
	badNoElements                 problem = 3
	badInvalidToken               problem = 4
	badUnclosedToken              problem = 5
	badPartialChar                problem = 6
	badTagMismatch                problem = 7
	badDuplicateAttribute         problem = 8
	badJunkAfterDocElement        problem = 9
	badParamEntityRef             problem = 10
	badUndefinedEntity            problem = 11
	badRecursiveEntityRef         problem = 12
	badAsyncEntity                problem = 13
	badCharRef                    problem = 14
	badBinaryEntityRef            problem = 15
	badAttributeExternalEntityRef problem = 16
	badMisplacedXMLPI             problem = 17
	badUnclosedCdataSection       problem = 20
	badExternalEntityHandling     problem = 21
	badNotStandalone              problem = 22
	badUnboundPrefix              problem = 27
	badUndeclaringPrefix          problem = 28
	badXMLDecl                    problem = 30
	badFinished                   problem = 36
	badReservedPrefixXML          problem = 38
	badReservedPrefixXMLNS        problem = 39
	badAmplificationLimitBreach   problem = 43
)

// problems has the name and the words of each code, from 1.
var problems = [...]struct{ name, message string }{
	{"NO_MEMORY", "out of memory"},
	{"SYNTAX", "syntax error"},
	{"NO_ELEMENTS", "no element found"},
	{"INVALID_TOKEN", "not well-formed (invalid token)"},
	{"UNCLOSED_TOKEN", "unclosed token"},
	{"PARTIAL_CHAR", "partial character"},
	{"TAG_MISMATCH", "mismatched tag"},
	{"DUPLICATE_ATTRIBUTE", "duplicate attribute"},
	{"JUNK_AFTER_DOC_ELEMENT", "junk after document element"},
	{"PARAM_ENTITY_REF", "illegal parameter entity reference"},
	{"UNDEFINED_ENTITY", "undefined entity"},
	{"RECURSIVE_ENTITY_REF", "recursive entity reference"},
	{"ASYNC_ENTITY", "asynchronous entity"},
	{"BAD_CHAR_REF", "reference to invalid character number"},
	{"BINARY_ENTITY_REF", "reference to binary entity"},
	{"ATTRIBUTE_EXTERNAL_ENTITY_REF", "reference to external entity in attribute"},
	{"MISPLACED_XML_PI", "XML or text declaration not at start of entity"},
	{"UNKNOWN_ENCODING", "unknown encoding"},
	{"INCORRECT_ENCODING", "encoding specified in XML declaration is incorrect"},
	{"UNCLOSED_CDATA_SECTION", "unclosed CDATA section"},
	{"EXTERNAL_ENTITY_HANDLING", "error in processing external entity reference"},
	{"NOT_STANDALONE", "document is not standalone"},
	{"UNEXPECTED_STATE", "unexpected parser state - please send a bug report"},
	{"ENTITY_DECLARED_IN_PE", "entity declared in parameter entity"},
	{"FEATURE_REQUIRES_XML_DTD", "requested feature requires XML_DTD support in Expat"},
	{"CANT_CHANGE_FEATURE_ONCE_PARSING", "cannot change setting once parsing has begun"},
	{"UNBOUND_PREFIX", "unbound prefix"},
	{"UNDECLARING_PREFIX", "must not undeclare prefix"},
	{"INCOMPLETE_PE", "incomplete markup in parameter entity"},
	{"XML_DECL", "XML declaration not well-formed"},
	{"TEXT_DECL", "text declaration not well-formed"},
	{"PUBLICID", "illegal character(s) in public id"},
	{"SUSPENDED", "parser suspended"},
	{"NOT_SUSPENDED", "parser not suspended"},
	{"ABORTED", "parsing aborted"},
	{"FINISHED", "parsing finished"},
	{"SUSPEND_PE", "cannot suspend in external parameter entity"},
	{"RESERVED_PREFIX_XML", "reserved prefix (xml) must not be undeclared or bound to another namespace name"},
	{"RESERVED_PREFIX_XMLNS", "reserved prefix (xmlns) must not be declared or undeclared"},
	{"RESERVED_NAMESPACE_URI", "prefix must not be bound to one of the reserved namespace names"},
	{"INVALID_ARGUMENT", "invalid argument"},
	{"NO_BUFFER", "a successful prior call to function XML_GetBuffer is required"},
	{"AMPLIFICATION_LIMIT_BREACH", "limit on input amplification factor (from DTD and entities) breached"},
}
