package mcpserver

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/kith/kith/client"
	"github.com/kith/kith/internal/text"
	"github.com/kith/kith/models"
)

// tool adds itself to a server.
type tool func(*mcp.Server, *service, opener)

// call is what a tool works with.
type call struct {
	*service
	project *client.Project
}

// The hints by which a client decides whether to ask its user first.
var (
	reads    = &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, DestructiveHint: new(false), OpenWorldHint: new(false)}
	adds     = &mcp.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)}
	destroys = &mcp.ToolAnnotations{DestructiveHint: new(true), IdempotentHint: true, OpenWorldHint: new(false)}
)

// definition is a tool with typed arguments and a typed result, from which its schemas come.
type definition[In, Out any] struct {
	name, title, description string
	hints                    *mcp.ToolAnnotations
	run                      func(context.Context, call, In) (Out, error)
	// lenient ignores arguments that the tool does not know, instead of refusing them.
	lenient bool
	// text writes the result for clients that ignore structured content. By default it is compact JSON.
	text func(Out) string
}

func (d definition[In, Out]) tool() tool {
	describe := sync.OnceValue(func() *mcp.Tool {
		return &mcp.Tool{
			Name: d.name, Title: d.title, Description: d.description, Annotations: d.hints,
			InputSchema: schemaOf[In](d.lenient), OutputSchema: schemaOf[Out](true),
		}
	})
	return func(server *mcp.Server, s *service, open opener) {
		mcp.AddTool(server, describe(), func(ctx context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, Out, error) {
			var out Out
			project, err := open(ctx)
			if err == nil {
				out, err = d.run(ctx, call{s, project}, in)
			}
			if err != nil {
				return nil, out, errors.New(text.Printable(err.Error())) // it may quote a user's text
			}
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: d.write(out)}}}, out, nil
		})
	}
}

func (d definition[In, Out]) write(out Out) string {
	if d.text != nil {
		return d.text(out)
	}
	return encode(out, "")
}

// encode writes a reply as JSON that a model reads, so <, > and & stay as they are.
func encode(reply any, indent string) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	_ = encoder.Encode(reply) // replies are plain structs
	return strings.TrimSuffix(b.String(), "\n")
}

// constraints holds what Go's types cannot say about an argument.
var constraints = map[reflect.Type]*jsonschema.Schema{
	reflect.TypeFor[models.Role](): oneOf(models.RoleUser, models.RoleAssistant, models.RoleTool, models.RoleSystem),
	reflect.TypeFor[models.Mode](): oneOf(models.ModeCurrent, models.ModeStrict, models.ModeHistory),
	reflect.TypeFor[builtinType](): oneOf(append([]string{models.Person, models.Value}, impersonal...)...),
	reflect.TypeFor[queue]():       oneOf(models.Pending, models.Approved, models.Applied, models.Rejected, models.Reverted),
	reflect.TypeFor[decision]():    oneOf(models.Accept, models.Reject, models.Revert),
	reflect.TypeFor[tokens]():      between(sizes.leastTokens, sizes.mostTokens),
	reflect.TypeFor[recallLimit](): between(1, models.MaxRecall),
}

func oneOf[T ~string](values ...T) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, v := range values {
		schema.Enum = append(schema.Enum, string(v))
	}
	return schema
}

func between(least, most int) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "integer", Minimum: new(float64(least)), Maximum: new(float64(most))}
}

// schemaOf describes T. An open schema allows properties that it does not list.
func schemaOf[T any](open bool) *jsonschema.Schema {
	schema, err := jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: constraints})
	if err != nil {
		panic(err) // T has no JSON form
	}
	simplify(schema, open)
	return schema
}

func simplify(schema *jsonschema.Schema, open bool) {
	if open {
		schema.AdditionalProperties = nil
	}
	if schema.Items != nil {
		schema.Type, schema.Types = "array", nil // not "null or array", which some models' APIs refuse
		simplify(schema.Items, open)
	}
	for _, property := range schema.Properties {
		simplify(property, open)
	}
}
