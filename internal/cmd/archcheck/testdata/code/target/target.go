package target

type Target struct {
	Name       string
	ExceptStar bool
}

type Opcode struct{ Name string }

const defaultName = "3.13"
