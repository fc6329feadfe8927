package assemble

import "github.com/pyc/pyc/code/op"

// assignHandlers follows the SETUP and POP_BLOCK pseudo-instructions through
// the graph, and records in every other instruction where its exceptions go.
// The stack of handlers is a list threaded through the handler blocks.
func (g *graph) assignHandlers() {
	onEntry := g.scratch(len(g.blocks))
	follow := func(to *block, handler Label) {
		if g.visit(to) {
			onEntry[to.label] = int32(handler)
		}
	}
	for g.startWalk(); len(g.work) > 0; {
		b := pop(&g.work)
		handler := Label(onEntry[b.label])
		depthAtYield := int32(0)
		for i := range b.instrs {
			in := &b.instrs[i]
			switch in.Op {
			case op.SetupFinally, op.SetupCleanup, op.SetupWith:
				inner := g.targetOf(in)
				follow(inner, handler)
				inner.isHandler, inner.pushesLasti = true, in.Op != op.SetupFinally
				inner.outerHandler, inner.handlerDepth = handler, g.handlerDepth(handler)+1
				handler = inner.label
				continue
			case op.PopBlock:
				handler = g.blocks[handler].outerHandler
				if g.target.DropsPopBlockEarly {
					g.erase(b, in)
				}
				continue
			case op.YieldValue:
				depthAtYield = g.handlerDepth(handler)
				if g.target.YieldCountsHandlers {
					in.Arg = depthAtYield
				}
			case op.Resume:
				if depthAtYield == 1 {
					in.Arg |= g.target.ResumeOutermostFlag
				}
			}
			in.Handler = handler
		}
		if jump := g.branch(b); jump != nil {
			follow(g.targetOf(jump), handler)
		}
		if b.fallsThrough() {
			follow(b.next, handler)
		}
	}
}

func (g *graph) handlerDepth(handler Label) int32 {
	if handler == 0 {
		return 0
	}
	return g.blocks[handler].handlerDepth
}
