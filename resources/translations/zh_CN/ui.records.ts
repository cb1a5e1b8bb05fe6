<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>A blank means “none”, not “unknown”</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A cell may hold a list</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A class, teacher or lab: the same in every column and file.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A row for each fact</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A row for each student</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A tick makes the heading a value of the relation.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Add as a new source</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Add files…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Added</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>All sources</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>As with a class. A second value is never suggested.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Bands start at</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Before</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Blanks</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Category</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Change how this source is read.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Changed</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Check before importing</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose rosters or ledgers</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Column</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Columns of one name are one relation, in every file.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Columns…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cut into a few bands.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Drop rosters and ledgers here, just as they are: Excel, WPS or CSV. You will see how each one is read before it is imported, and they are joined on the student id. Nothing leaves this computer.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each file is checked against the main roster, the one with the most students. The facts of these rows are kept. To join them, correct the file and import it again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Every row was matched.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Facts</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Find a student or a value</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Gives no facts.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>How true the fact is, from 0 to 1.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ignored</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Import</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Importing</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Link</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Makes each row, such as an enrolment, a subject of its own.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Masked on screen, and not used until you state a purpose.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Next: mine rules</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No fact matches.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No recorded warning usually means that there is no warning.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Not matched</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Not sensitive</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Notes on this sheet</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Nothing unusual.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Now</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Number</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Object</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>One value for each student</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Part of the key</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Relations</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Remarks</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Remove “{file}” and its facts from the project? The file itself is not touched, and you can undo this.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Removed</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Replace this source with a newer copy.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Replace “{file}”</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Role</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Row</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Row {row} gives</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sensitive</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sensitive values are hidden.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sensitive, and neither used nor inferred until you switch them on: {relations}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Show sensitive values</source>
      <translation>显示敏感内容</translation>
    </message>
    <message>
      <source>Shown beside the id, and never used as evidence.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Sources</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Start with the records you already have</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Student id</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Student name</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Students who have no value.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Subject</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The two copies give the same facts.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The value, or the other thing or person.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Tick box</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Treat {relation} as ordinary information? Its values will then be shown, used in rules and exported, with no purpose stated.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Truth</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Update…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Use sensitive information…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Values that belong to this column alone, such as high and low.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>What changed</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>What the fact says of the subject.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>When you import a newer copy of “{file}”, the differences are listed here.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Who the row is about. Files are joined on it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Why</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>blank means none</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>sensitive, in use</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>sensitive, not used</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>several values</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>you left it out</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} sensitive in all, not listed</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} sensitive {count:row is|rows are} hidden.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} {count:fact|facts}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} {count:relation|relations}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} {count:student|students}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count} {count:file|files} will be left out</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{facts:,} {facts:fact|facts} from {files} {files:file|files}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“None” and “无” are values, not blanks</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” against its earlier copy: {added:,} added, {changed:,} changed, {removed:,} removed.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>… and {count:,} more like this.</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
