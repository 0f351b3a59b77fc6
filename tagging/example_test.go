package tagging_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/bio-lsp/bio-lsp/tagging"
)

func parseAll(text string) (tags []tagging.Tag) {
	for field := range strings.FieldsSeq(text) {
		tag, err := tagging.Parse(field)
		if err != nil {
			log.Fatal(err)
		}
		tags = append(tags, tag)
	}
	return tags
}

// To convert between schemes, decode and encode.
func Example() {
	spans := tagging.Decode(parseAll("B-PER O B-LOC I-LOC"))
	tags, err := tagging.BIOES.Encode(spans, 4)
	fmt.Println(spans)
	fmt.Println(tags, err)
	// Output:
	// [{0 1 PER} {2 4 LOC}]
	// [S-PER O B-LOC E-LOC] <nil>
}

func ExampleScheme_DecodeStrict() {
	tags := parseAll("B-PER O I-LOC")
	fmt.Println(tagging.Decode(tags))
	fmt.Println(tagging.BIO.DecodeStrict(tags))
	// Output:
	// [{0 1 PER} {2 3 LOC}]
	// [{0 1 PER}]
}

func ExampleScheme_Validate() {
	for _, problem := range tagging.BIO.Validate(parseAll("O I-LOC B-PER I-ORG")) {
		fmt.Println(problem.Token, problem.Fault)
	}
	// Output:
	// 1 orphan inside tag
	// 3 type mismatch
}

func ExampleScheme_Repair() {
	for _, repair := range []tagging.Repair{tagging.Begin, tagging.Merge, tagging.Discard} {
		fmt.Println(repair, tagging.BIO.Repair(parseAll("B-PER I-ORG I-ORG"), repair))
	}
	// Output:
	// begin [B-PER B-ORG I-ORG]
	// merge [B-PER I-PER I-PER]
	// discard [B-PER O O]
}

// Encode refuses spans that overlap. Cells can hold them.
func ExampleScheme_EncodeCells() {
	nested := []tagging.Span{{Start: 0, End: 3, Type: "ORG"}, {Start: 2, End: 3, Type: "LOC"}}
	_, err := tagging.BIO.Encode(nested, 4)
	fmt.Println(err)
	fmt.Println(tagging.BIO.EncodeCells(nested, 4))
	// Output:
	// spans of LOC and ORG overlap at token 2
	// [[B-ORG] [I-ORG] [B-LOC I-ORG] []] <nil>
}

// A decoder can ask which tags may come next.
func ExampleScheme_Allows() {
	previous := tagging.Tag{Prefix: 'B', Type: "PER"}
	for _, next := range tagging.BILOU.Tags([]string{"PER", "LOC"}) {
		if tagging.BILOU.Allows(previous, next) {
			fmt.Println(next)
		}
	}
	// Output:
	// I-PER
	// L-PER
}
