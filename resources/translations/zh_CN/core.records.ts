<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>Left out as sensitive: {relations}. Add --include-sensitive to use {count:it|them}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The sources disagree on {relation} for {count:,} {count:student|students}. Both values were kept. If the columns mean different things, rename one.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>These records make at least {count:,} facts, and the limit is {limit:,}. Ignore some columns, or import fewer rows.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Type the number at which each band starts, with commas between them, such as 60, 70, 85. There may be up to {limit}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a second id</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>a second name</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>free text</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>has no heading</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>identity or contact details</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>it has headings but no records</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>it has no student id or name, so it may be a lookup table or a summary</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>it holds running text, not a table</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>it is empty</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>it is hidden</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>it is not a table with at least two headed columns</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>its first row looks like a record; add a row of headings above it</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>its headings run down the first column instead of along a row</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>joined by id, but the roster gives another name</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>nearly every row is different</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>nobody on the main roster has this name</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>only numbers the rows</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the id is not on the main roster</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the name is not unique; add the student id</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count:,} {count:id differs|ids differ} between files only in leading zeros or letter case, and {count:was|were} joined: {ids}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place} cannot be imported: {reason}. Choose a spreadsheet with a row of headings and a row for each student, or a list of subject, relation and object.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place} gives no facts. If being on this list means something, add a column that says so, such as “Scholarship” with “yes” in every row.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place} has no headings and was read as subject, relation and object. If it is a roster, add a row of headings above it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place} has no id or name column, so each row is a student of its own, and the rows cannot be joined to other files.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place} was skipped: {reason}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: a list of facts needs one column each for the subject, the relation and the object.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: cells that hold only {words} were read as blank, in {columns}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: give column {column} a relation name, or ignore it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: ignored {count:column|columns} {columns} ({reason}).</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: lists in {columns} were split, and each item is a fact.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: only one column can be the id. To make each row the subject, add the other columns to the key instead.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: skipped {count:row|rows} {rows}, where the subject, the relation or the object is missing.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: skipped {count:row|rows} {rows}, with neither an id nor a name.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: the relations {relations} are spelt almost alike, and were kept apart. If they are one, correct the file.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: the truth in row {row} is “{value}”. It must be a number from 0 to 1, or blank for 1.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: {column} is neither a tick nor a cross in {count:row|rows} {rows}, and was read as not ticked.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: {column} is not a number in {count:row|rows} {rows}. The text there was kept as a value of its own.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: {count:,} {count:id is|ids are} given to different names, such as in rows {rows}. Check the {column} for typing mistakes.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: {count:,} {count:row|rows} did not match ({why}): {who}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: {count:,} {count:student has|students have} several rows with the same {column}, such as rows {rows}. They count as one student with several values. To keep the rows apart, add columns to the key.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: {count:row|rows} {rows} {count:has|have} no usable {column}. Such a row is matched by its name if that is unique, and is otherwise kept apart.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: {name} is in rows {rows} with a different {column}, so these are kept as different students. Add a student id (学号) column to tell them apart.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>“{file}” gives no facts. Besides ids and names, it needs at least one column that is filled in and not ignored, such as the class.</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
