<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>If {conditions}, then {conclusion}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Limit on a sum: {text}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No record of “{relation}” has “{value}”.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reading the rules</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The records have no relation “{name}”.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The records have no relation “{name}”. Did you mean “{other}”?</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The variable {name} is found only under negation. It must also be in a condition without “!”.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Unless a rule says otherwise, {conclusion}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a backslash inside quotes is written twice</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a closing bracket “)” is missing</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a comma or “)” should come before “{text}”. A value goes in double quotes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a name should come before “{text}”</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a relation with its brackets, such as Class(A,B), should stand here. A name with spaces or punctuation goes in double quotes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a rule has a weight or a final full stop, not both</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a rule is too long or too deeply nested</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a rule needs a weight in front, such as “1.0:”, or only a full stop at its end if it always holds</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a rule with “-&gt;” should stand here, not a sum</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a sum can only add relations, each times a number</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a weight must be a number from 0 up</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>conditions are joined with “&amp;”, not with a comma</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>conditions can only be joined with “&amp;”, and conclusions with “|”. Write one rule for each case</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>exactly one rule should stand here</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>only a rule with a sum can have a filter</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>only variables and values can be compared</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>sums are compared with “&lt;=”, “&gt;=” or “=”</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the filter cannot use the variable {name}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the power must be ^1 or ^2</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the rule names no relation</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the rule stops before it is complete</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the summed variable {name} may appear only once</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the variable {name} is found only under negation. It must also be in a condition without “!”</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the variable {name} is in none of the conditions. If it is a value, put it in double quotes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the {second} of {subject}’s {first} is {value}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>this quotation mark is never closed</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>two different values can never be equal</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>variables are compared with “!=”, “==” or “%”</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{a} and {b} are both {subject}’s {relation}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{a} and {b} have the same {relation}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{a} is not {b}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{a} sorts before {b}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{a}’s {first} is also {b}’s {second}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{first} and {second}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{first} is the same as {second}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} has no quotation marks, so it is a variable and stands for any value. To mean that one value, write "{name}".</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} is not summed: write +{name} in its relation</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}, row {row}, character {column} of the rule: {cause}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}, row {row}: the weight “{weight}” should be a number from 0 up, or “always”.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{relation} is not {value}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{relation} is {value}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{subject}’s {relation} is not {value}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{subject}’s {relation} is {value}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{value} is {subject}’s {relation}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“&amp;” or “-&gt;” is missing before this</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“+” belongs in a sum, such as Level(S,+L) &lt;= 1</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“-&gt;” and a conclusion are missing</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” has no column headed “rule”. Choose a file of rules that StudentLens wrote, or a .psl file.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” holds no rules. Choose another file.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}”, line {line}, column {column}: {cause}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{name}” needs two things in its brackets, a subject and a value</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{text}” cannot stand here. A name or value that contains it goes in double quotes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{text}” is not expected here</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{value}”</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>‹{relation}›</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
