BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE alerts (
	fingerprint TEXT NOT NULL, 
	starts_at DOUBLE NOT NULL, 
	incident_id INTEGER, 
	group_key TEXT NOT NULL, 
	name TEXT NOT NULL, 
	labels TEXT NOT NULL, 
	annotations TEXT NOT NULL, 
	generator_url TEXT NOT NULL, 
	service TEXT, 
	node TEXT, 
	ends_at DOUBLE, 
	seen_at DOUBLE NOT NULL, 
	polled BOOLEAN NOT NULL, 
	CONSTRAINT alerts_pk PRIMARY KEY (fingerprint, starts_at), 
	CONSTRAINT alerts_incident_id_fk FOREIGN KEY(incident_id) REFERENCES incidents (id) ON DELETE CASCADE
);
INSERT INTO "alerts" VALUES('ea568644859738c2',1798706704.37946,1,'3a11999bccb6fe7f','HighErrorRate','{"alertname": "HighErrorRate", "severity": "critical", "service": "storefront"}','{"summary": "HighErrorRate is firing"}','','storefront',NULL,1.79870670603574895861e+09,1.79870670603707051276e+09,0);
INSERT INTO "alerts" VALUES('031c59b8231b6709',1.79870670918482589723e+09,2,'873e0d0b22199b42','CartErrors','{"alertname": "CartErrors", "severity": "critical", "service": "basket"}','{"summary": "CartErrors is firing"}','','basket',NULL,NULL,1.79870670919039964672e+09,0);
CREATE TABLE audit (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	at DOUBLE NOT NULL, 
	event TEXT NOT NULL, 
	actor TEXT NOT NULL, 
	proposal_id INTEGER, 
	session_id TEXT, 
	action TEXT, 
	detail TEXT NOT NULL
);
INSERT INTO "audit" VALUES(1,1.79870670581346964837e+09,'proposed','triage',1,'incident-5c6c84966f1d433eb8bec398778b0fe3','restart','touch restarted-payments');
INSERT INTO "audit" VALUES(2,1.79870670589858746525e+09,'approved','alice (U0ALICE)',1,'incident-5c6c84966f1d433eb8bec398778b0fe3','restart','touch restarted-payments');
INSERT INTO "audit" VALUES(3,1.79870670593655443188e+09,'running','PulseAgent',1,'incident-5c6c84966f1d433eb8bec398778b0fe3','restart','touch restarted-payments');
INSERT INTO "audit" VALUES(4,1.79870670595100092892e+09,'done','PulseAgent',1,'incident-5c6c84966f1d433eb8bec398778b0fe3','restart','touch exited with status 0.');
INSERT INTO "audit" VALUES(5,1.79870670786350512508e+09,'held','PulseAgent',1,'incident-5c6c84966f1d433eb8bec398778b0fe3','restart','The alert has been clear for 1 s since restart(service=payments). The new errors in the log have stopped.');
INSERT INTO "audit" VALUES(6,1.79870670971174430848e+09,'proposed','triage',2,'incident-4fc6fb1a1b4a46019fdf45f5ded9d661','restart','touch restarted-cart');
CREATE TABLE changes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	service TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	link TEXT
);
INSERT INTO "changes" VALUES(1,'search','Deployed v42',1.79870670916313099858e+09,NULL);
CREATE TABLE evidence (
	session_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	tool TEXT NOT NULL, 
	"query" TEXT NOT NULL, 
	status TEXT NOT NULL, 
	text TEXT NOT NULL, 
	detail TEXT, 
	link TEXT, 
	code TEXT, 
	at DOUBLE NOT NULL, 
	CONSTRAINT evidence_pk PRIMARY KEY (session_id, number), 
	CONSTRAINT evidence_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "evidence" VALUES('incident-5c6c84966f1d433eb8bec398778b0fe3',1,'alert','HighErrorRate','ok','HighErrorRate began to fire at 2026-12-31T08:45:04Z
{alertname="HighErrorRate",service="storefront",severity="critical"} HighErrorRate is firing','{alertname="HighErrorRate",service="storefront",severity="critical"} {''summary'': ''HighErrorRate is firing''}',NULL,NULL,1.79870670475063204772e+09);
INSERT INTO "evidence" VALUES('incident-5c6c84966f1d433eb8bec398778b0fe3',2,'search_logs','logs from 2026-12-31T08:40:04Z to 2026-12-31T08:45:04Z','ok','2 new kinds of error, such as this in payments, ×57: connection pool exhausted
114 errors and 0 warnings in 708 log records from 2026-12-31T08:40:04Z to 2026-12-31T08:45:04Z. 4 kinds, 2 new, with one example of each.
NEW and (was N) compare with 2026-12-31T08:30:04Z to 2026-12-31T08:40:04Z.
Errors/records: payments 57/354, storefront 57/354
NEW ERROR payments ×57 08:44:05–08:45:01: connection pool exhausted
NEW ERROR storefront ×57 08:44:05–08:45:01: call to payments failed: 500
INFO payments ×297 (was 301) 08:40:05–08:45:01: served request 299 in 12 ms
INFO storefront ×297 (was 301) 08:40:05–08:45:01: served request 299 in 12 ms','NEW and (was N) compare with 2026-12-31T08:30:04Z to 2026-12-31T08:40:04Z.
4 of 4 templates:
NEW ERROR payments ×57 2026-12-31 08:44:05–2026-12-31 08:45:01: connection pool exhausted
NEW ERROR storefront ×57 2026-12-31 08:44:05–2026-12-31 08:45:01: call to payments failed: 500
INFO payments ×297 (was 301) 2026-12-31 08:40:05–2026-12-31 08:45:01: served request 299 in 12 ms
INFO storefront ×297 (was 301) 2026-12-31 08:40:05–2026-12-31 08:45:01: served request 299 in 12 ms

All records:
2026-12-31T08:40:05.063Z INFO storefront: served request 299 in 12 ms
2026-12-31T08:40:05.063Z INFO payments: served request 299 in 12 ms
2026-12-31T08:40:06.063Z INFO storefront: served request 298 in 12 ms
2026-12-31T08:40:06.063Z INFO payments: served request 298 in 12 ms
2026-12-31T08:40:07.063Z INFO storefront: served request 297 in 12 ms
2026-12-31T08:40:07.063Z INFO payments: served request 297 in 12 ms
2026-12-31T08:40:08.063Z INFO storefront: served request 296 in 12 ms
2026-12-31T08:40:08.063Z INFO payments: served request 296 in 12 ms
2026-12-31T08:40:09.063Z INFO storefront: served request 295 in 12 ms
2026-12-31T08:40:09.063Z INFO payments: served request 295 in 12 ms
2026-12-31T08:40:10.063Z INFO storefront: served request 294 in 12 ms
2026-12-31T08:40:10.063Z INFO payments: served request 294 in 12 ms
2026-12-31T08:40:11.063Z INFO storefront: served request 293 in 12 ms
2026-12-31T08:40:11.063Z INFO payments: served request 293 in 12 ms
2026-12-31T08:40:12.063Z INFO storefront: served request 292 in 12 ms
2026-12-31T08:40:12.063Z INFO payments: served request 292 in 12 ms
2026-12-31T08:40:13.063Z INFO storefront: served request 291 in 12 ms
2026-12-31T08:40:13.063Z INFO payments: served request 291 in 12 ms
2026-12-31T08:40:14.063Z INFO storefront: served request 290 in 12 ms
2026-12-31T08:40:14.063Z INFO payments: served request 290 in 12 ms
2026-12-31T08:40:15.063Z INFO storefront: served request 289 in 12 ms
2026-12-31T08:40:15.063Z INFO payments: served request 289 in 12 ms
2026-12-31T08:40:16.063Z INFO storefront: served request 288 in 12 ms
2026-12-31T08:40:16.063Z INFO payments: served request 288 in 12 ms
2026-12-31T08:40:17.063Z INFO storefront: served request 287 in 12 ms
2026-12-31T08:40:17.063Z INFO payments: served request 287 in 12 ms
2026-12-31T08:40:18.063Z INFO storefront: served request 286 in 12 ms
2026-12-31T08:40:18.063Z INFO payments: served request 286 in 12 ms
2026-12-31T08:40:19.063Z INFO storefront: served request 285 in 12 ms
2026-12-31T08:40:19.063Z INFO payments: served request 285 in 12 ms
2026-12-31T08:40:20.063Z INFO storefront: served request 284 in 12 ms
2026-12-31T08:40:20.063Z INFO payments: served request 284 in 12 ms
2026-12-31T08:40:21.063Z INFO storefront: served request 283 in 12 ms
2026-12-31T08:40:21.063Z INFO payments: served request 283 in 12 ms
2026-12-31T08:40:22.063Z INFO storefront: served request 282 in 12 ms
2026-12-31T08:40:22.063Z INFO payments: served request 282 in 12 ms
2026-12-31T08:40:23.063Z INFO storefront: served request 281 in 12 ms
2026-12-31T08:40:23.063Z INFO payments: served request 281 in 12 ms
2026-12-31T08:40:24.063Z INFO storefront: served request 280 in 12 ms
2026-12-31T08:40:24.063Z INFO payments: served request 280 in 12 ms
2026-12-31T08:40:25.063Z INFO storefront: served request 279 in 12 ms
2026-12-31T08:40:25.063Z INFO payments: served request 279 in 12 ms
2026-12-31T08:40:26.063Z INFO storefront: served request 278 in 12 ms
2026-12-31T08:40:26.063Z INFO payments: served request 278 in 12 ms
2026-12-31T08:40:27.063Z INFO storefront: served request 277 in 12 ms
2026-12-31T08:40:27.063Z INFO payments: served request 277 in 12 ms
2026-12-31T08:40:28.063Z INFO storefront: served request 276 in 12 ms
2026-12-31T08:40:28.063Z INFO payments: served request 276 in 12 ms
2026-12-31T08:40:29.063Z INFO storefront: served request 275 in 12 ms
2026-12-31T08:40:29.063Z INFO payments: served request 275 in 12 ms
2026-12-31T08:40:30.063Z INFO storefront: served request 274 in 12 ms
2026-12-31T08:40:30.063Z INFO payments: served request 274 in 12 ms
2026-12-31T08:40:31.063Z INFO storefront: served request 273 in 12 ms
2026-12-31T08:40:31.063Z INFO payments: served request 273 in 12 ms
2026-12-31T08:40:32.063Z INFO storefront: served request 272 in 12 ms
2026-12-31T08:40:32.063Z INFO payments: served request 272 in 12 ms
2026-12-31T08:40:33.063Z INFO storefront: served request 271 in 12 ms
2026-12-31T08:40:33.063Z INFO payments: served request 271 in 12 ms
2026-12-31T08:40:34.063Z INFO storefront: served request 270 in 12 ms
2026-12-31T08:40:34.063Z INFO payments: served request 270 in 12 ms
2026-12-31T08:40:35.063Z INFO storefront: served request 269 in 12 ms
2026-12-31T08:40:35.063Z INFO payments: served request 269 in 12 ms
2026-12-31T08:40:36.063Z INFO storefront: served request 268 in 12 ms
2026-12-31T08:40:36.063Z INFO payments: served request 268 in 12 ms
2026-12-31T08:40:37.063Z INFO storefront: served request 267 in 12 ms
2026-12-31T08:40:37.063Z INFO payments: served request 267 in 12 ms
2026-12-31T08:40:38.063Z INFO storefront: served request 266 in 12 ms
2026-12-31T08:40:38.063Z INFO payments: served request 266 in 12 ms
2026-12-31T08:40:39.063Z INFO storefront: served request 265 in 12 ms
2026-12-31T08:40:39.063Z INFO payments: served request 265 in 12 ms
2026-12-31T08:40:40.063Z INFO storefront: served request 264 in 12 ms
2026-12-31T08:40:40.063Z INFO payments: served request 264 in 12 ms
2026-12-31T08:40:41.063Z INFO storefront: served request 263 in 12 ms
2026-12-31T08:40:41.063Z INFO payments: served request 263 in 12 ms
2026-12-31T08:40:42.063Z INFO storefront: served request 262 in 12 ms
2026-12-31T08:40:42.063Z INFO payments: served request 262 in 12 ms
2026-12-31T08:40:43.063Z INFO storefront: served request 261 in 12 ms
2026-12-31T08:40:43.063Z INFO payments: served request 261 in 12 ms
2026-12-31T08:40:44.063Z INFO storefront: served request 260 in 12 ms
2026-12-31T08:40:44.063Z INFO payments: served request 260 in 12 ms
2026-12-31T08:40:45.063Z INFO storefront: served request 259 in 12 ms
2026-12-31T08:40:45.063Z INFO payments: served request 259 in 12 ms
2026-12-31T08:40:46.063Z INFO storefront: served request 258 in 12 ms
2026-12-31T08:40:46.063Z INFO payments: served request 258 in 12 ms
2026-12-31T08:40:47.063Z INFO storefront: served request 257 in 12 ms
2026-12-31T08:40:47.063Z INFO payments: served request 257 in 12 ms
2026-12-31T08:40:48.063Z INFO storefront: served request 256 in 12 ms
2026-12-31T08:40:48.063Z INFO payments: served request 256 in 12 ms
2026-12-31T08:40:49.063Z INFO storefront: served request 255 in 12 ms
2026-12-31T08:40:49.063Z INFO payments: served request 255 in 12 ms
2026-12-31T08:40:50.063Z INFO storefront: served request 254 in 12 ms
2026-12-31T08:40:50.063Z INFO payments: served request 254 in 12 ms
2026-12-31T08:40:51.063Z INFO storefront: served request 253 in 12 ms
2026-12-31T08:40:51.063Z INFO payments: served request 253 in 12 ms
2026-12-31T08:40:52.063Z INFO storefront: served request 252 in 12 ms
2026-12-31T08:40:52.063Z INFO payments: served request 252 in 12 ms
2026-12-31T08:40:53.063Z INFO storefront: served request 251 in 12 ms
2026-12-31T08:40:53.063Z INFO payments: served request 251 in 12 ms
2026-12-31T08:40:54.063Z INFO storefront: served request 250 in 12 ms
2026-12-31T08:40:54.063Z INFO payments: served request 250 in 12 ms
2026-12-31T08:40:55.063Z INFO storefront: served request 249 in 12 ms
2026-12-31T08:40:55.063Z INFO payments: served request 249 in 12 ms
2026-12-31T08:40:56.063Z INFO storefront: served request 248 in 12 ms
2026-12-31T08:40:56.063Z INFO payments: served request 248 in 12 ms
2026-12-31T08:40:57.063Z INFO storefront: served request 247 in 12 ms
2026-12-31T08:40:57.063Z INFO payments: served request 247 in 12 ms
2026-12-31T08:40:58.063Z INFO storefront: served request 246 in 12 ms
2026-12-31T08:40:58.063Z INFO payments: served request 246 in 12 ms
2026-12-31T08:40:59.063Z INFO storefront: served request 245 in 12 ms
2026-12-31T08:40:59.063Z INFO payments: served request 245 in 12 ms
2026-12-31T08:41:00.063Z INFO storefront: served request 244 in 12 ms
2026-12-31T08:41:00.063Z INFO payments: served request 244 in 12 ms
2026-12-31T08:41:01.063Z INFO storefront: served request 243 in 12 ms
2026-12-31T08:41:01.063Z INFO payments: served request 243 in 12 ms
2026-12-31T08:41:02.063Z INFO storefront: served request 242 in 12 ms
2026-12-31T08:41:02.063Z INFO payments: served request 242 in 12 ms
2026-12-31T08:41:03.063Z INFO storefront: served request 241 in 12 ms
2026-12-31T08:41:03.063Z INFO payments: served request 241 in 12 ms
2026-12-31T08:41:04.063Z INFO storefront: served request 240 in 12 ms
2026-12-31T08:41:04.063Z INFO payments: served request 240 in 12 ms
2026-12-31T08:41:05.063Z INFO storefront: served request 239 in 12 ms
2026-12-31T08:41:05.063Z INFO payments: served request 239 in 12 ms
2026-12-31T08:41:06.063Z INFO storefront: served request 238 in 12 ms
2026-12-31T08:41:06.063Z INFO payments: served request 238 in 12 ms
2026-12-31T08:41:07.063Z INFO storefront: served request 237 in 12 ms
2026-12-31T08:41:07.063Z INFO payments: served request 237 in 12 ms
2026-12-31T08:41:08.063Z INFO storefront: served request 236 in 12 ms
2026-12-31T08:41:08.063Z INFO payments: served request 236 in 12 ms
2026-12-31T08:41:09.063Z INFO storefront: served request 235 in 12 ms
2026-12-31T08:41:09.063Z INFO payments: served request 235 in 12 ms
2026-12-31T08:41:10.063Z INFO storefront: served request 234 in 12 ms
2026-12-31T08:41:10.063Z INFO payments: served request 234 in 12 ms
2026-12-31T08:41:11.063Z INFO storefront: served request 233 in 12 ms
2026-12-31T08:41:11.063Z INFO payments: served request 233 in 12 ms
2026-12-31T08:41:12.063Z INFO storefront: served request 232 in 12 ms
2026-12-31T08:41:12.063Z INFO payments: served request 232 in 12 ms
2026-12-31T08:41:13.063Z INFO storefront: served request 231 in 12 ms
2026-12-31T08:41:13.063Z INFO payments: served request 231 in 12 ms
2026-12-31T08:41:14.063Z INFO storefront: served request 230 in 12 ms
2026-12-31T08:41:14.063Z INFO payments: served request 230 in 12 ms
2026-12-31T08:41:15.063Z INFO storefront: served request 229 in 12 ms
2026-12-31T08:41:15.063Z INFO payments: served request 229 in 12 ms
2026-12-31T08:41:16.063Z INFO storefront: served request 228 in 12 ms
2026-12-31T08:41:16.063Z INFO payments: served request 228 in 12 ms
2026-12-31T08:41:17.063Z INFO storefront: served request 227 in 12 ms
2026-12-31T08:41:17.063Z INFO payments: served request 227 in 12 ms
2026-12-31T08:41:18.063Z INFO storefront: served request 226 in 12 ms
2026-12-31T08:41:18.063Z INFO payments: served request 226 in 12 ms
2026-12-31T08:41:19.063Z INFO storefront: served request 225 in 12 ms
2026-12-31T08:41:19.063Z INFO payments: served request 225 in 12 ms
2026-12-31T08:41:20.063Z INFO storefront: served request 224 in 12 ms
2026-12-31T08:41:20.063Z INFO payments: served request 224 in 12 ms
2026-12-31T08:41:21.063Z INFO storefront: served request 223 in 12 ms
2026-12-31T08:41:21.063Z INFO payments: served request 223 in 12 ms
2026-12-31T08:41:22.063Z INFO storefront: served request 222 in 12 ms
2026-12-31T08:41:22.063Z INFO payments: served request 222 in 12 ms
2026-12-31T08:41:23.063Z INFO storefront: served request 221 in 12 ms
2026-12-31T08:41:23.063Z INFO payments: served request 221 in 12 ms
2026-12-31T08:41:24.063Z INFO storefront: served request 220 in 12 ms
2026-12-31T08:41:24.063Z INFO payments: served request 220 in 12 ms
2026-12-31T08:41:25.063Z INFO storefront: served request 219 in 12 ms
2026-12-31T08:41:25.063Z INFO payments: served request 219 in 12 ms
2026-12-31T08:41:26.063Z INFO storefront: served request 218 in 12 ms
2026-12-31T08:41:26.063Z INFO payments: served request 218 in 12 ms
2026-12-31T08:41:27.063Z INFO storefront: served request 217 in 12 ms
2026-12-31T08:41:27.063Z INFO payments: served request 217 in 12 ms
2026-12-31T08:41:28.063Z INFO storefront: served request 216 in 12 ms
2026-12-31T08:41:28.063Z INFO payments: served request 216 in 12 ms
2026-12-31T08:41:29.063Z INFO storefront: served request 215 in 12 ms
2026-12-31T08:41:29.063Z INFO payments: served request 215 in 12 ms
2026-12-31T08:41:30.063Z INFO storefront: served request 214 in 12 ms
2026-12-31T08:41:30.063Z INFO payments: served request 214 in 12 ms
2026-12-31T08:41:31.063Z INFO storefront: served request 213 in 12 ms
2026-12-31T08:41:31.063Z INFO payments: served request 213 in 12 ms
2026-12-31T08:41:32.063Z INFO storefront: served request 212 in 12 ms
2026-12-31T08:41:32.063Z INFO payments: served request 212 in 12 ms
2026-12-31T08:41:33.063Z INFO storefront: served request 211 in 12 ms
2026-12-31T08:41:33.063Z INFO payments: served request 211 in 12 ms
2026-12-31T08:41:34.063Z INFO storefront: served request 210 in 12 ms
2026-12-31T08:41:34.063Z INFO payments: served request 210 in 12 ms
2026-12-31T08:41:35.063Z INFO storefront: served request 209 in 12 ms
2026-12-31T08:41:35.063Z INFO payments: served request 209 in 12 ms
2026-12-31T08:41:36.063Z INFO storefront: served request 208 in 12 ms
2026-12-31T08:41:36.063Z INFO payments: served request 208 in 12 ms
2026-12-31T08:41:37.063Z INFO storefront: served request 207 in 12 ms
2026-12-31T08:41:37.063Z INFO payments: served request 207 in 12 ms
2026-12-31T08:41:38.063Z INFO storefront: served request 206 in 12 ms
2026-12-31T08:41:38.063Z INFO payments: served request 206 in 12 ms
2026-12-31T08:41:39.063Z INFO storefront: served request 205 in 12 ms
2026-12-31T08:41:39.063Z INFO payments: served request 205 in 12 ms
2026-12-31T08:41:40.063Z INFO storefront: served request 204 in 12 ms
2026-12-31T08:41:40.063Z INFO payments: served request 204 in 12 ms
2026-12-31T08:41:41.063Z INFO storefront: served request 203 in 12 ms
2026-12-31T08:41:41.063Z INFO payments: served request 203 in 12 ms
2026-12-31T08:41:42.063Z INFO storefront: served request 202 in 12 ms
2026-12-31T08:41:42.063Z INFO payments: served request 202 in 12 ms
2026-12-31T08:41:43.063Z INFO storefront: served request 201 in 12 ms
2026-12-31T08:41:43.063Z INFO payments: served request 201 in 12 ms
2026-12-31T08:41:44.063Z INFO storefront: served request 200 in 12 ms
2026-12-31T08:41:44.063Z INFO payments: served request 200 in 12 ms
2026-12-31T08:41:45.063Z INFO storefront: served request 199 in 12 ms
2026-12-31T08:41:45.063Z INFO payments: served request 199 in 12 ms
2026-12-31T08:41:46.063Z INFO storefront: served request 198 in 12 ms
2026-12-31T08:41:46.063Z INFO payments: served request 198 in 12 ms
2026-12-31T08:41:47.063Z INFO storefront: served request 197 in 12 ms
2026-12-31T08:41:47.063Z INFO payments: served request 197 in 12 ms
2026-12-31T08:41:48.063Z INFO storefront: served request 196 in 12 ms
2026-12-31T08:41:48.063Z INFO payments: served request 196 in 12 ms
2026-12-31T08:41:49.063Z INFO storefront: served request 195 in 12 ms
2026-12-31T08:41:49.063Z INFO payments: served request 195 in 12 ms
2026-12-31T08:41:50.063Z INFO storefront: served request 194 in 12 ms
2026-12-31T08:41:50.063Z INFO payments: served request 194 in 12 ms
2026-12-31T08:41:51.063Z INFO storefront: served request 193 in 12 ms
2026-12-31T08:41:51.063Z INFO payments: served request 193 in 12 ms
2026-12-31T08:41:52.063Z INFO storefront: served request 192 in 12 ms
2026-12-31T08:41:52.063Z INFO payments: served request 192 in 12 ms
2026-12-31T08:41:53.063Z INFO storefront: served request 191 in 12 ms
2026-12-31T08:41:53.063Z INFO payments: served request 191 in 12 ms
2026-12-31T08:41:54.063Z INFO storefront: served request 190 in 12 ms
2026-12-31T08:41:54.063Z INFO payments: served request 190 in 12 ms
2026-12-31T08:41:55.063Z INFO storefront: served request 189 in 12 ms
2026-12-31T08:41:55.063Z INFO payments: served request 189 in 12 ms
2026-12-31T08:41:56.063Z INFO storefront: served request 188 in 12 ms
2026-12-31T08:41:56.063Z INFO payments: served request 188 in 12 ms
2026-12-31T08:41:57.063Z INFO storefront: served request 187 in 12 ms
2026-12-31T08:41:57.063Z INFO payments: served request 187 in 12 ms
2026-12-31T08:41:58.063Z INFO storefront: served request 186 in 12 ms
2026-12-31T08:41:58.063Z INFO payments: served request 186 in 12 ms
2026-12-31T08:41:59.063Z INFO storefront: served request 185 in 12 ms
2026-12-31T08:41:59.063Z INFO payments: served request 185 in 12 ms
2026-12-31T08:42:00.063Z INFO storefront: served request 184 in 12 ms
2026-12-31T08:42:00.063Z INFO payments: served request 184 in 12 ms
2026-12-31T08:42:01.063Z INFO storefront: served request 183 in 12 ms
2026-12-31T08:42:01.063Z INFO payments: served request 183 in 12 ms
2026-12-31T08:42:02.063Z INFO storefront: served request 182 in 12 ms
2026-12-31T08:42:02.063Z INFO payments: served request 182 in 12 ms
2026-12-31T08:42:03.063Z INFO storefront: served request 181 in 12 ms
2026-12-31T08:42:03.063Z INFO payments: served request 181 in 12 ms
2026-12-31T08:42:04.063Z INFO storefront: served request 180 in 12 ms
2026-12-31T08:42:04.063Z INFO payments: served request 180 in 12 ms
2026-12-31T08:42:05.063Z INFO storefront: served request 179 in 12 ms
2026-12-31T08:42:05.063Z INFO payments: served request 179 in 12 ms
2026-12-31T08:42:06.063Z INFO storefront: served request 178 in 12 ms
2026-12-31T08:42:06.063Z INFO payments: served request 178 in 12 ms
2026-12-31T08:42:07.063Z INFO storefront: served request 177 in 12 ms
2026-12-31T08:42:07.063Z INFO payments: served request 177 in 12 ms
2026-12-31T08:42:08.063Z INFO storefront: served request 176 in 12 ms
2026-12-31T08:42:08.063Z INFO payments: served request 176 in 12 ms
2026-12-31T08:42:09.063Z INFO storefront: served request 175 in 12 ms
2026-12-31T08:42:09.063Z INFO payments: served request 175 in 12 ms
2026-12-31T08:42:10.063Z INFO storefront: served request 174 in 12 ms
2026-12-31T08:42:10.063Z INFO payments: served request 174 in 12 ms
2026-12-31T08:42:11.063Z INFO storefront: served request 173 in 12 ms
2026-12-31T08:42:11.063Z INFO payments: served request 173 in 12 ms
2026-12-31T08:42:12.063Z INFO storefront: served request 172 in 12 ms
2026-12-31T08:42:12.063Z INFO payments: served request 172 in 12 ms
2026-12-31T08:42:13.063Z INFO storefront: served request 171 in 12 ms
2026-12-31T08:42:13.063Z INFO payments: served request 171 in 12 ms
2026-12-31T08:42:14.063Z INFO storefront: served request 170 in 12 ms
2026-12-31T08:42:14.063Z INFO payments: served request 170 in 12 ms
2026-12-31T08:42:15.063Z INFO storefront: served request 169 in 12 ms
2026-12-31T08:42:15.063Z INFO payments: served request 169 in 12 ms
2026-12-31T08:42:16.063Z INFO storefront: served request 168 in 12 ms
2026-12-31T08:42:16.063Z INFO payments: served request 168 in 12 ms
2026-12-31T08:42:17.063Z INFO storefront: served request 167 in 12 ms
2026-12-31T08:42:17.063Z INFO payments: served request 167 in 12 ms
2026-12-31T08:42:18.063Z INFO storefront: served request 166 in 12 ms
2026-12-31T08:42:18.063Z INFO payments: served request 166 in 12 ms
2026-12-31T08:42:19.063Z INFO storefront: served request 165 in 12 ms
2026-12-31T08:42:19.063Z INFO payments: served request 165 in 12 ms
2026-12-31T08:42:20.063Z INFO storefront: served request 164 in 12 ms
2026-12-31T08:42:20.063Z INFO payments: served request 164 in 12 ms
2026-12-31T08:42:21.063Z INFO storefront: served request 163 in 12 ms
2026-12-31T08:42:21.063Z INFO payments: served request 163 in 12 ms
2026-12-31T08:42:22.063Z INFO storefront: served request 162 in 12 ms
2026-12-31T08:42:22.063Z INFO payments: served request 162 in 12 ms
2026-12-31T08:42:23.063Z INFO storefront: served request 161 in 12 ms
2026-12-31T08:42:23.063Z INFO payments: served request 161 in 12 ms
2026-12-31T08:42:24.063Z INFO storefront: served request 160 in 12 ms
2026-12-31T08:42:24.063Z INFO payments: served request 160 in 12 ms
2026-12-31T08:42:25.063Z INFO storefront: served request 159 in 12 ms
2026-12-31T08:42:25.063Z INFO payments: served request 159 in 12 ms
2026-12-31T08:42:26.063Z INFO storefront: served request 158 in 12 ms
2026-12-31T08:42:26.063Z INFO payments: served request 158 in 12 ms
2026-12-31T08:42:27.063Z INFO storefront: served request 157 in 12 ms
2026-12-31T08:42:27.063Z INFO payments: served request 157 in 12 ms
2026-12-31T08:42:28.063Z INFO storefront: served request 156 in 12 ms
2026-12-31T08:42:28.063Z INFO payments: served request 156 in 12 ms
2026-12-31T08:42:29.063Z INFO storefront: served request 155 in 12 ms
2026-12-31T08:42:29.063Z INFO payments: served request 155 in 12 ms
2026-12-31T08:42:30.063Z INFO storefront: served request 154 in 12 ms
2026-12-31T08:42:30.063Z INFO payments: served request 154 in 12 ms
2026-12-31T08:42:31.063Z INFO storefront: served request 153 in 12 ms
2026-12-31T08:42:31.063Z INFO payments: served request 153 in 12 ms
2026-12-31T08:42:32.063Z INFO storefront: served request 152 in 12 ms
2026-12-31T08:42:32.063Z INFO payments: served request 152 in 12 ms
2026-12-31T08:42:33.063Z INFO storefront: served request 151 in 12 ms
2026-12-31T08:42:33.063Z INFO payments: served request 151 in 12 ms
2026-12-31T08:42:34.063Z INFO storefront: served request 150 in 12 ms
2026-12-31T08:42:34.063Z INFO payments: served request 150 in 12 ms
2026-12-31T08:42:35.063Z INFO storefront: served request 149 in 12 ms
2026-12-31T08:42:35.063Z INFO payments: served request 149 in 12 ms
2026-12-31T08:42:36.063Z INFO storefront: served request 148 in 12 ms
2026-12-31T08:42:36.063Z INFO payments: served request 148 in 12 ms
2026-12-31T08:42:37.063Z INFO storefront: served request 147 in 12 ms
2026-12-31T08:42:37.063Z INFO payments: served request 147 in 12 ms
2026-12-31T08:42:38.063Z INFO storefront: served request 146 in 12 ms
2026-12-31T08:42:38.063Z INFO payments: served request 146 in 12 ms
2026-12-31T08:42:39.063Z INFO storefront: served request 145 in 12 ms
2026-12-31T08:42:39.063Z INFO payments: served request 145 in 12 ms
2026-12-31T08:42:40.063Z INFO storefront: served request 144 in 12 ms
2026-12-31T08:42:40.063Z INFO payments: served request 144 in 12 ms
2026-12-31T08:42:41.063Z INFO storefront: served request 143 in 12 ms
2026-12-31T08:42:41.063Z INFO payments: served request 143 in 12 ms
2026-12-31T08:42:42.063Z INFO storefront: served request 142 in 12 ms
2026-12-31T08:42:42.063Z INFO payments: served request 142 in 12 ms
2026-12-31T08:42:43.063Z INFO storefront: served request 141 in 12 ms
2026-12-31T08:42:43.063Z INFO payments: served request 141 in 12 ms
2026-12-31T08:42:44.063Z INFO storefront: served request 140 in 12 ms
2026-12-31T08:42:44.063Z INFO payments: served request 140 in 12 ms
2026-12-31T08:42:45.063Z INFO storefront: served request 139 in 12 ms
2026-12-31T08:42:45.063Z INFO payments: served request 139 in 12 ms
2026-12-31T08:42:46.063Z INFO storefront: served request 138 in 12 ms
2026-12-31T08:42:46.063Z INFO payments: served request 138 in 12 ms
2026-12-31T08:42:47.063Z INFO storefront: served request 137 in 12 ms
2026-12-31T08:42:47.063Z INFO payments: served request 137 in 12 ms
2026-12-31T08:42:48.063Z INFO storefront: served request 136 in 12 ms
2026-12-31T08:42:48.063Z INFO payments: served request 136 in 12 ms
2026-12-31T08:42:49.063Z INFO storefront: served request 135 in 12 ms
2026-12-31T08:42:49.063Z INFO payments: served request 135 in 12 ms
2026-12-31T08:42:50.063Z INFO storefront: served request 134 in 12 ms
2026-12-31T08:42:50.063Z INFO payments: served request 134 in 12 ms
2026-12-31T08:42:51.063Z INFO storefront: served request 133 in 12 ms
2026-12-31T08:42:51.063Z INFO payments: served request 133 in 12 ms
2026-12-31T08:42:52.063Z INFO storefront: served request 132 in 12 ms
2026-12-31T08:42:52.063Z INFO payments: served request 132 in 12 ms
2026-12-31T08:42:53.063Z INFO storefront: served request 131 in 12 ms
2026-12-31T08:42:53.063Z INFO payments: served request 131 in 12 ms
2026-12-31T08:42:54.063Z INFO storefront: served request 130 in 12 ms
2026-12-31T08:42:54.063Z INFO payments: served request 130 in 12 ms
2026-12-31T08:42:55.063Z INFO storefront: served request 129 in 12 ms
2026-12-31T08:42:55.063Z INFO payments: served request 129 in 12 ms
2026-12-31T08:42:56.063Z INFO storefront: served request 128 in 12 ms
2026-12-31T08:42:56.063Z INFO payments: served request 128 in 12 ms
2026-12-31T08:42:57.063Z INFO storefront: served request 127 in 12 ms
2026-12-31T08:42:57.063Z INFO payments: served request 127 in 12 ms
2026-12-31T08:42:58.063Z INFO storefront: served request 126 in 12 ms
2026-12-31T08:42:58.063Z INFO payments: served request 126 in 12 ms
2026-12-31T08:42:59.063Z INFO storefront: served request 125 in 12 ms
2026-12-31T08:42:59.063Z INFO payments: served request 125 in 12 ms
2026-12-31T08:43:00.063Z INFO storefront: served request 124 in 12 ms
2026-12-31T08:43:00.063Z INFO payments: served request 124 in 12 ms
2026-12-31T08:43:01.063Z INFO storefront: served request 123 in 12 ms
2026-12-31T08:43:01.063Z INFO payments: served request 123 in 12 ms
2026-12-31T08:43:02.063Z INFO storefront: served request 122 in 12 ms
2026-12-31T08:43:02.063Z INFO payments: served request 122 in 12 ms
2026-12-31T08:43:03.063Z INFO storefront: served request 121 in 12 ms
2026-12-31T08:43:03.063Z INFO payments: served request 121 in 12 ms
2026-12-31T08:43:04.063Z INFO storefront: served request 120 in 12 ms
2026-12-31T08:43:04.063Z INFO payments: served request 120 in 12 ms
2026-12-31T08:43:05.063Z INFO storefront: served request 119 in 12 ms
2026-12-31T08:43:05.063Z INFO payments: served request 119 in 12 ms
2026-12-31T08:43:06.063Z INFO storefront: served request 118 in 12 ms
2026-12-31T08:43:06.063Z INFO payments: served request 118 in 12 ms
2026-12-31T08:43:07.063Z INFO storefront: served request 117 in 12 ms
2026-12-31T08:43:07.063Z INFO payments: served request 117 in 12 ms
2026-12-31T08:43:08.063Z INFO storefront: served request 116 in 12 ms
2026-12-31T08:43:08.063Z INFO payments: served request 116 in 12 ms
2026-12-31T08:43:09.063Z INFO storefront: served request 115 in 12 ms
2026-12-31T08:43:09.063Z INFO payments: served request 115 in 12 ms
2026-12-31T08:43:10.063Z INFO storefront: served request 114 in 12 ms
2026-12-31T08:43:10.063Z INFO payments: served request 114 in 12 ms
2026-12-31T08:43:11.063Z INFO storefront: served request 113 in 12 ms
2026-12-31T08:43:11.063Z INFO payments: served request 113 in 12 ms
2026-12-31T08:43:12.063Z INFO storefront: served request 112 in 12 ms
2026-12-31T08:43:12.063Z INFO payments: served request 112 in 12 ms
2026-12-31T08:43:13.063Z INFO storefront: served request 111 in 12 ms
2026-12-31T08:43:13.063Z INFO payments: served request 111 in 12 ms
2026-12-31T08:43:14.063Z INFO storefront: served request 110 in 12 ms
2026-12-31T08:43:14.063Z INFO payments: served request 110 in 12 ms
2026-12-31T08:43:15.063Z INFO storefront: served request 109 in 12 ms
2026-12-31T08:43:15.063Z INFO payments: served request 109 in 12 ms
2026-12-31T08:43:16.063Z INFO storefront: served request 108 in 12 ms
2026-12-31T08:43:16.063Z INFO payments: served request 108 in 12 ms
2026-12-31T08:43:17.063Z INFO storefront: served request 107 in 12 ms
2026-12-31T08:43:17.063Z INFO payments: served request 107 in 12 ms
2026-12-31T08:43:18.063Z INFO storefront: served request 106 in 12 ms
2026-12-31T08:43:18.063Z INFO payments: served request 106 in 12 ms
2026-12-31T08:43:19.063Z INFO storefront: served request 105 in 12 ms
2026-12-31T08:43:19.063Z INFO payments: served request 105 in 12 ms
2026-12-31T08:43:20.063Z INFO storefront: served request 104 in 12 ms
2026-12-31T08:43:20.063Z INFO payments: served request 104 in 12 ms
2026-12-31T08:43:21.063Z INFO storefront: served request 103 in 12 ms
2026-12-31T08:43:21.063Z INFO payments: served request 103 in 12 ms
2026-12-31T08:43:22.063Z INFO storefront: served request 102 in 12 ms
2026-12-31T08:43:22.063Z INFO payments: served request 102 in 12 ms
2026-12-31T08:43:23.063Z INFO storefront: served request 101 in 12 ms
2026-12-31T08:43:23.063Z INFO payments: served request 101 in 12 ms
2026-12-31T08:43:24.063Z INFO storefront: served request 100 in 12 ms
2026-12-31T08:43:24.063Z INFO payments: served request 100 in 12 ms
2026-12-31T08:43:25.063Z INFO storefront: served request 99 in 12 ms
2026-12-31T08:43:25.063Z INFO payments: served request 99 in 12 ms
2026-12-31T08:43:26.063Z INFO storefront: served request 98 in 12 ms
2026-12-31T08:43:26.063Z INFO payments: served request 98 in 12 ms
2026-12-31T08:43:27.063Z INFO storefront: served request 97 in 12 ms
2026-12-31T08:43:27.063Z INFO payments: served request 97 in 12 ms
2026-12-31T08:43:28.063Z INFO storefront: served request 96 in 12 ms
2026-12-31T08:43:28.063Z INFO payments: served request 96 in 12 ms
2026-12-31T08:43:29.063Z INFO storefront: served request 95 in 12 ms
2026-12-31T08:43:29.063Z INFO payments: served request 95 in 12 ms
2026-12-31T08:43:30.063Z INFO storefront: served request 94 in 12 ms
2026-12-31T08:43:30.063Z INFO payments: served request 94 in 12 ms
2026-12-31T08:43:31.063Z INFO storefront: served request 93 in 12 ms
2026-12-31T08:43:31.063Z INFO payments: served request 93 in 12 ms
2026-12-31T08:43:32.063Z INFO storefront: served request 92 in 12 ms
2026-12-31T08:43:32.063Z INFO payments: served request 92 in 12 ms
2026-12-31T08:43:33.063Z INFO storefront: served request 91 in 12 ms
2026-12-31T08:43:33.063Z INFO payments: served request 91 in 12 ms
2026-12-31T08:43:34.063Z INFO storefront: served request 90 in 12 ms
2026-12-31T08:43:34.063Z INFO payments: served request 90 in 12 ms
2026-12-31T08:43:35.063Z INFO storefront: served request 89 in 12 ms
2026-12-31T08:43:35.063Z INFO payments: served request 89 in 12 ms
2026-12-31T08:43:36.063Z INFO storefront: served request 88 in 12 ms
2026-12-31T08:43:36.063Z INFO payments: served request 88 in 12 ms
2026-12-31T08:43:37.063Z INFO storefront: served request 87 in 12 ms
2026-12-31T08:43:37.063Z INFO payments: served request 87 in 12 ms
2026-12-31T08:43:38.063Z INFO storefront: served request 86 in 12 ms
2026-12-31T08:43:38.063Z INFO payments: served request 86 in 12 ms
2026-12-31T08:43:39.063Z INFO storefront: served request 85 in 12 ms
2026-12-31T08:43:39.063Z INFO payments: served request 85 in 12 ms
2026-12-31T08:43:40.063Z INFO storefront: served request 84 in 12 ms
2026-12-31T08:43:40.063Z INFO payments: served request 84 in 12 ms
2026-12-31T08:43:41.063Z INFO storefront: served request 83 in 12 ms
2026-12-31T08:43:41.063Z INFO payments: served request 83 in 12 ms
2026-12-31T08:43:42.063Z INFO storefront: served request 82 in 12 ms
2026-12-31T08:43:42.063Z INFO payments: served request 82 in 12 ms
2026-12-31T08:43:43.063Z INFO storefront: served request 81 in 12 ms
2026-12-31T08:43:43.063Z INFO payments: served request 81 in 12 ms
2026-12-31T08:43:44.063Z INFO storefront: served request 80 in 12 ms
2026-12-31T08:43:44.063Z INFO payments: served request 80 in 12 ms
2026-12-31T08:43:45.063Z INFO storefront: served request 79 in 12 ms
2026-12-31T08:43:45.063Z INFO payments: served request 79 in 12 ms
2026-12-31T08:43:46.063Z INFO storefront: served request 78 in 12 ms
2026-12-31T08:43:46.063Z INFO payments: served request 78 in 12 ms
2026-12-31T08:43:47.063Z INFO storefront: served request 77 in 12 ms
2026-12-31T08:43:47.063Z INFO payments: served request 77 in 12 ms
2026-12-31T08:43:48.063Z INFO storefront: served request 76 in 12 ms
2026-12-31T08:43:48.063Z INFO payments: served request 76 in 12 ms
2026-12-31T08:43:49.063Z INFO storefront: served request 75 in 12 ms
2026-12-31T08:43:49.063Z INFO payments: served request 75 in 12 ms
2026-12-31T08:43:50.063Z INFO storefront: served request 74 in 12 ms
2026-12-31T08:43:50.063Z INFO payments: served request 74 in 12 ms
2026-12-31T08:43:51.063Z INFO storefront: served request 73 in 12 ms
2026-12-31T08:43:51.063Z INFO payments: served request 73 in 12 ms
2026-12-31T08:43:52.063Z INFO storefront: served request 72 in 12 ms
2026-12-31T08:43:52.063Z INFO payments: served request 72 in 12 ms
2026-12-31T08:43:53.063Z INFO storefront: served request 71 in 12 ms
2026-12-31T08:43:53.063Z INFO payments: served request 71 in 12 ms
2026-12-31T08:43:54.063Z INFO storefront: served request 70 in 12 ms
2026-12-31T08:43:54.063Z INFO payments: served request 70 in 12 ms
2026-12-31T08:43:55.063Z INFO storefront: served request 69 in 12 ms
2026-12-31T08:43:55.063Z INFO payments: served request 69 in 12 ms
2026-12-31T08:43:56.063Z INFO storefront: served request 68 in 12 ms
2026-12-31T08:43:56.063Z INFO payments: served request 68 in 12 ms
2026-12-31T08:43:57.063Z INFO storefront: served request 67 in 12 ms
2026-12-31T08:43:57.063Z INFO payments: served request 67 in 12 ms
2026-12-31T08:43:58.063Z INFO storefront: served request 66 in 12 ms
2026-12-31T08:43:58.063Z INFO payments: served request 66 in 12 ms
2026-12-31T08:43:59.063Z INFO storefront: served request 65 in 12 ms
2026-12-31T08:43:59.063Z INFO payments: served request 65 in 12 ms
2026-12-31T08:44:00.063Z INFO storefront: served request 64 in 12 ms
2026-12-31T08:44:00.063Z INFO payments: served request 64 in 12 ms
2026-12-31T08:44:01.063Z INFO storefront: served request 63 in 12 ms
2026-12-31T08:44:01.063Z INFO payments: served request 63 in 12 ms
2026-12-31T08:44:02.063Z INFO storefront: served request 62 in 12 ms
2026-12-31T08:44:02.063Z INFO payments: served request 62 in 12 ms
2026-12-31T08:44:03.063Z INFO storefront: served request 61 in 12 ms
2026-12-31T08:44:03.063Z INFO payments: served request 61 in 12 ms
2026-12-31T08:44:04.063Z INFO storefront: served request 60 in 12 ms
2026-12-31T08:44:04.063Z INFO payments: served request 60 in 12 ms
2026-12-31T08:44:05.063Z INFO storefront: served request 59 in 12 ms
2026-12-31T08:44:05.063Z INFO payments: served request 59 in 12 ms
2026-12-31T08:44:05.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:05.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:06.063Z INFO storefront: served request 58 in 12 ms
2026-12-31T08:44:06.063Z INFO payments: served request 58 in 12 ms
2026-12-31T08:44:06.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:06.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:07.063Z INFO storefront: served request 57 in 12 ms
2026-12-31T08:44:07.063Z INFO payments: served request 57 in 12 ms
2026-12-31T08:44:07.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:07.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:08.063Z INFO storefront: served request 56 in 12 ms
2026-12-31T08:44:08.063Z INFO payments: served request 56 in 12 ms
2026-12-31T08:44:08.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:08.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:09.063Z INFO storefront: served request 55 in 12 ms
2026-12-31T08:44:09.063Z INFO payments: served request 55 in 12 ms
2026-12-31T08:44:09.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:09.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:10.063Z INFO storefront: served request 54 in 12 ms
2026-12-31T08:44:10.063Z INFO payments: served request 54 in 12 ms
2026-12-31T08:44:10.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:10.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:11.063Z INFO storefront: served request 53 in 12 ms
2026-12-31T08:44:11.063Z INFO payments: served request 53 in 12 ms
2026-12-31T08:44:11.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:11.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:12.063Z INFO storefront: served request 52 in 12 ms
2026-12-31T08:44:12.063Z INFO payments: served request 52 in 12 ms
2026-12-31T08:44:12.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:12.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:13.063Z INFO storefront: served request 51 in 12 ms
2026-12-31T08:44:13.063Z INFO payments: served request 51 in 12 ms
2026-12-31T08:44:13.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:13.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:14.063Z INFO storefront: served request 50 in 12 ms
2026-12-31T08:44:14.063Z INFO payments: served request 50 in 12 ms
2026-12-31T08:44:14.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:14.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:15.063Z INFO storefront: served request 49 in 12 ms
2026-12-31T08:44:15.063Z INFO payments: served request 49 in 12 ms
2026-12-31T08:44:15.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:15.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:16.063Z INFO storefront: served request 48 in 12 ms
2026-12-31T08:44:16.063Z INFO payments: served request 48 in 12 ms
2026-12-31T08:44:16.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:16.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:17.063Z INFO storefront: served request 47 in 12 ms
2026-12-31T08:44:17.063Z INFO payments: served request 47 in 12 ms
2026-12-31T08:44:17.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:17.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:18.063Z INFO storefront: served request 46 in 12 ms
2026-12-31T08:44:18.063Z INFO payments: served request 46 in 12 ms
2026-12-31T08:44:18.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:18.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:19.063Z INFO storefront: served request 45 in 12 ms
2026-12-31T08:44:19.063Z INFO payments: served request 45 in 12 ms
2026-12-31T08:44:19.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:19.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:20.063Z INFO storefront: served request 44 in 12 ms
2026-12-31T08:44:20.063Z INFO payments: served request 44 in 12 ms
2026-12-31T08:44:20.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:20.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:21.063Z INFO storefront: served request 43 in 12 ms
2026-12-31T08:44:21.063Z INFO payments: served request 43 in 12 ms
2026-12-31T08:44:21.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:21.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:22.063Z INFO storefront: served request 42 in 12 ms
2026-12-31T08:44:22.063Z INFO payments: served request 42 in 12 ms
2026-12-31T08:44:22.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:22.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:23.063Z INFO storefront: served request 41 in 12 ms
2026-12-31T08:44:23.063Z INFO payments: served request 41 in 12 ms
2026-12-31T08:44:23.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:23.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:24.063Z INFO storefront: served request 40 in 12 ms
2026-12-31T08:44:24.063Z INFO payments: served request 40 in 12 ms
2026-12-31T08:44:24.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:24.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:25.063Z INFO storefront: served request 39 in 12 ms
2026-12-31T08:44:25.063Z INFO payments: served request 39 in 12 ms
2026-12-31T08:44:25.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:25.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:26.063Z INFO storefront: served request 38 in 12 ms
2026-12-31T08:44:26.063Z INFO payments: served request 38 in 12 ms
2026-12-31T08:44:26.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:26.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:27.063Z INFO storefront: served request 37 in 12 ms
2026-12-31T08:44:27.063Z INFO payments: served request 37 in 12 ms
2026-12-31T08:44:27.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:27.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:28.063Z INFO storefront: served request 36 in 12 ms
2026-12-31T08:44:28.063Z INFO payments: served request 36 in 12 ms
2026-12-31T08:44:28.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:28.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:29.063Z INFO storefront: served request 35 in 12 ms
2026-12-31T08:44:29.063Z INFO payments: served request 35 in 12 ms
2026-12-31T08:44:29.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:29.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:30.063Z INFO storefront: served request 34 in 12 ms
2026-12-31T08:44:30.063Z INFO payments: served request 34 in 12 ms
2026-12-31T08:44:30.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:30.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:31.063Z INFO storefront: served request 33 in 12 ms
2026-12-31T08:44:31.063Z INFO payments: served request 33 in 12 ms
2026-12-31T08:44:31.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:31.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:32.063Z INFO storefront: served request 32 in 12 ms
2026-12-31T08:44:32.063Z INFO payments: served request 32 in 12 ms
2026-12-31T08:44:32.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:32.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:33.063Z INFO storefront: served request 31 in 12 ms
2026-12-31T08:44:33.063Z INFO payments: served request 31 in 12 ms
2026-12-31T08:44:33.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:33.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:34.063Z INFO storefront: served request 30 in 12 ms
2026-12-31T08:44:34.063Z INFO payments: served request 30 in 12 ms
2026-12-31T08:44:34.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:34.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:35.063Z INFO storefront: served request 29 in 12 ms
2026-12-31T08:44:35.063Z INFO payments: served request 29 in 12 ms
2026-12-31T08:44:35.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:35.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:36.063Z INFO storefront: served request 28 in 12 ms
2026-12-31T08:44:36.063Z INFO payments: served request 28 in 12 ms
2026-12-31T08:44:36.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:36.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:37.063Z INFO storefront: served request 27 in 12 ms
2026-12-31T08:44:37.063Z INFO payments: served request 27 in 12 ms
2026-12-31T08:44:37.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:37.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:38.063Z INFO storefront: served request 26 in 12 ms
2026-12-31T08:44:38.063Z INFO payments: served request 26 in 12 ms
2026-12-31T08:44:38.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:38.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:39.063Z INFO storefront: served request 25 in 12 ms
2026-12-31T08:44:39.063Z INFO payments: served request 25 in 12 ms
2026-12-31T08:44:39.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:39.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:40.063Z INFO storefront: served request 24 in 12 ms
2026-12-31T08:44:40.063Z INFO payments: served request 24 in 12 ms
2026-12-31T08:44:40.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:40.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:41.063Z INFO storefront: served request 23 in 12 ms
2026-12-31T08:44:41.063Z INFO payments: served request 23 in 12 ms
2026-12-31T08:44:41.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:41.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:42.063Z INFO storefront: served request 22 in 12 ms
2026-12-31T08:44:42.063Z INFO payments: served request 22 in 12 ms
2026-12-31T08:44:42.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:42.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:43.063Z INFO storefront: served request 21 in 12 ms
2026-12-31T08:44:43.063Z INFO payments: served request 21 in 12 ms
2026-12-31T08:44:43.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:43.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:44.063Z INFO storefront: served request 20 in 12 ms
2026-12-31T08:44:44.063Z INFO payments: served request 20 in 12 ms
2026-12-31T08:44:44.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:44.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:45.063Z INFO storefront: served request 19 in 12 ms
2026-12-31T08:44:45.063Z INFO payments: served request 19 in 12 ms
2026-12-31T08:44:45.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:45.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:46.063Z INFO storefront: served request 18 in 12 ms
2026-12-31T08:44:46.063Z INFO payments: served request 18 in 12 ms
2026-12-31T08:44:46.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:46.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:47.063Z INFO storefront: served request 17 in 12 ms
2026-12-31T08:44:47.063Z INFO payments: served request 17 in 12 ms
2026-12-31T08:44:47.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:47.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:48.063Z INFO storefront: served request 16 in 12 ms
2026-12-31T08:44:48.063Z INFO payments: served request 16 in 12 ms
2026-12-31T08:44:48.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:48.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:49.063Z INFO storefront: served request 15 in 12 ms
2026-12-31T08:44:49.063Z INFO payments: served request 15 in 12 ms
2026-12-31T08:44:49.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:49.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:50.063Z INFO storefront: served request 14 in 12 ms
2026-12-31T08:44:50.063Z INFO payments: served request 14 in 12 ms
2026-12-31T08:44:50.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:50.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:51.063Z INFO storefront: served request 13 in 12 ms
2026-12-31T08:44:51.063Z INFO payments: served request 13 in 12 ms
2026-12-31T08:44:51.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:51.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:52.063Z INFO storefront: served request 12 in 12 ms
2026-12-31T08:44:52.063Z INFO payments: served request 12 in 12 ms
2026-12-31T08:44:52.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:52.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:53.063Z INFO storefront: served request 11 in 12 ms
2026-12-31T08:44:53.063Z INFO payments: served request 11 in 12 ms
2026-12-31T08:44:53.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:53.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:54.063Z INFO storefront: served request 10 in 12 ms
2026-12-31T08:44:54.063Z INFO payments: served request 10 in 12 ms
2026-12-31T08:44:54.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:54.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:55.063Z INFO storefront: served request 9 in 12 ms
2026-12-31T08:44:55.063Z INFO payments: served request 9 in 12 ms
2026-12-31T08:44:55.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:55.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:56.063Z INFO storefront: served request 8 in 12 ms
2026-12-31T08:44:56.063Z INFO payments: served request 8 in 12 ms
2026-12-31T08:44:56.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:56.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:57.063Z INFO storefront: served request 7 in 12 ms
2026-12-31T08:44:57.063Z INFO payments: served request 7 in 12 ms
2026-12-31T08:44:57.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:57.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:58.063Z INFO storefront: served request 6 in 12 ms
2026-12-31T08:44:58.063Z INFO payments: served request 6 in 12 ms
2026-12-31T08:44:58.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:58.063Z ERROR payments: connection pool exhausted
2026-12-31T08:44:59.063Z INFO storefront: served request 5 in 12 ms
2026-12-31T08:44:59.063Z INFO payments: served request 5 in 12 ms
2026-12-31T08:44:59.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:59.063Z ERROR payments: connection pool exhausted
2026-12-31T08:45:00.063Z INFO storefront: served request 4 in 12 ms
2026-12-31T08:45:00.063Z INFO payments: served request 4 in 12 ms
2026-12-31T08:45:00.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:45:00.063Z ERROR payments: connection pool exhausted
2026-12-31T08:45:01.063Z INFO storefront: served request 3 in 12 ms
2026-12-31T08:45:01.063Z INFO payments: served request 3 in 12 ms
2026-12-31T08:45:01.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:45:01.063Z ERROR payments: connection pool exhausted',NULL,NULL,1.79870670476730060574e+09);
INSERT INTO "evidence" VALUES('incident-5c6c84966f1d433eb8bec398778b0fe3',3,'changes','2026-12-31T07:40:04Z to 2026-12-31T08:45:04Z','empty','No changes were seen from 2026-12-31T07:40:04Z to 2026-12-31T08:45:04Z.',NULL,NULL,NULL,1.79870670477116847041e+09);
INSERT INTO "evidence" VALUES('incident-5c6c84966f1d433eb8bec398778b0fe3',4,'search_logs','logs of payments
logs of storefront','ok','payments logged ×57: "connection pool exhausted"
storefront logged ×57: "call to payments failed: 500"
A pool of payments has run dry since 08:44:05 UTC: "connection pool exhausted".','payments logged ×57: "connection pool exhausted"
storefront logged ×57: "call to payments failed: 500"
A pool of payments has run dry since 08:44:05 UTC: "connection pool exhausted".
logs of payments
connection pool exhausted
logs of storefront
call to payments failed: 500',NULL,NULL,1.79870670477445626254e+09);
INSERT INTO "evidence" VALUES('incident-5c6c84966f1d433eb8bec398778b0fe3',5,'find_suspects','the inspectors'' needs','ok','Inspected 2 components by 0 series; 3 findings.
A pool of payments has run dry since 08:44:05 UTC: "connection pool exhausted". payments and storefront have errors.
payments, resource.pool: A pool of payments has run dry since 08:44:05 UTC: "connection pool exhausted".
payments, code.errors: payments logs a new error ×57 since 08:44:05 UTC: "connection pool exhausted".
storefront, code.errors: storefront logs a new error ×57 since 08:44:05 UTC: "call to payments failed: 500".','Inspected 2 components by 0 series; 3 findings.
A pool of payments has run dry since 08:44:05 UTC: "connection pool exhausted". payments and storefront have errors.
payments, resource.pool: A pool of payments has run dry since 08:44:05 UTC: "connection pool exhausted".
payments, code.errors: payments logs a new error ×57 since 08:44:05 UTC: "connection pool exhausted".
storefront, code.errors: storefront logs a new error ×57 since 08:44:05 UTC: "call to payments failed: 500".
storefront calls payments',NULL,NULL,1.79870670477954959867e+09);
INSERT INTO "evidence" VALUES('incident-5c6c84966f1d433eb8bec398778b0fe3',6,'submit_report','{"summary": "payments is failing.", "cause": "It began in payments.", "service": "payments", "confidence": "medium", "claims": [{"text": "payments logs errors.", "evidence": ["E2"]}], "next_steps": ["Restart"]}','ok','Accepted.',NULL,NULL,NULL,1.79870670574778962133e+09);
INSERT INTO "evidence" VALUES('incident-5c6c84966f1d433eb8bec398778b0fe3',7,'restart','{"service": "payments"}','ok','Proposal 1 waits for a person''s approval, and has its own card. It has not run yet.
touch restarted-payments',NULL,NULL,NULL,1.79870670583212327953e+09);
INSERT INTO "evidence" VALUES('incident-5c6c84966f1d433eb8bec398778b0fe3',8,'restart','touch restarted-payments','ok','touch exited with status 0.',NULL,NULL,NULL,1.79870670594391369816e+09);
INSERT INTO "evidence" VALUES('slack-C0GENERAL-1798706707.000015',1,'read_document','{"path": "notes.txt"}','ok','notes.txt: 1 line(s).
The pool holds 20 connections.',NULL,NULL,NULL,1.79870670884451484675e+09);
INSERT INTO "evidence" VALUES('slack-C0GENERAL-1798706707.000015',2,'search_logs','logs from 2026-12-31T08:15:09Z to 2026-12-31T08:45:09Z','ok','57 errors and 0 warnings in 655 log records from 2026-12-31T08:15:09Z to 2026-12-31T08:45:09Z. 2 kinds, with one example of each.
There are no earlier logs to compare with, so nothing is marked new.
ERROR storefront ×57 08:44:05–08:45:01: call to payments failed: 500
INFO storefront ×598 08:35:04–08:45:01: served request 600 in 12 ms','There are no earlier logs to compare with, so nothing is marked new.
2 of 2 templates:
ERROR storefront ×57 2026-12-31 08:44:05–2026-12-31 08:45:01: call to payments failed: 500
INFO storefront ×598 2026-12-31 08:35:04–2026-12-31 08:45:01: served request 600 in 12 ms

All records:
2026-12-31T08:35:04.063Z INFO storefront: served request 600 in 12 ms
2026-12-31T08:35:05.063Z INFO storefront: served request 599 in 12 ms
2026-12-31T08:35:06.063Z INFO storefront: served request 598 in 12 ms
2026-12-31T08:35:07.063Z INFO storefront: served request 597 in 12 ms
2026-12-31T08:35:08.063Z INFO storefront: served request 596 in 12 ms
2026-12-31T08:35:09.063Z INFO storefront: served request 595 in 12 ms
2026-12-31T08:35:10.063Z INFO storefront: served request 594 in 12 ms
2026-12-31T08:35:11.063Z INFO storefront: served request 593 in 12 ms
2026-12-31T08:35:12.063Z INFO storefront: served request 592 in 12 ms
2026-12-31T08:35:13.063Z INFO storefront: served request 591 in 12 ms
2026-12-31T08:35:14.063Z INFO storefront: served request 590 in 12 ms
2026-12-31T08:35:15.063Z INFO storefront: served request 589 in 12 ms
2026-12-31T08:35:16.063Z INFO storefront: served request 588 in 12 ms
2026-12-31T08:35:17.063Z INFO storefront: served request 587 in 12 ms
2026-12-31T08:35:18.063Z INFO storefront: served request 586 in 12 ms
2026-12-31T08:35:19.063Z INFO storefront: served request 585 in 12 ms
2026-12-31T08:35:20.063Z INFO storefront: served request 584 in 12 ms
2026-12-31T08:35:21.063Z INFO storefront: served request 583 in 12 ms
2026-12-31T08:35:22.063Z INFO storefront: served request 582 in 12 ms
2026-12-31T08:35:23.063Z INFO storefront: served request 581 in 12 ms
2026-12-31T08:35:24.063Z INFO storefront: served request 580 in 12 ms
2026-12-31T08:35:25.063Z INFO storefront: served request 579 in 12 ms
2026-12-31T08:35:26.063Z INFO storefront: served request 578 in 12 ms
2026-12-31T08:35:27.063Z INFO storefront: served request 577 in 12 ms
2026-12-31T08:35:28.063Z INFO storefront: served request 576 in 12 ms
2026-12-31T08:35:29.063Z INFO storefront: served request 575 in 12 ms
2026-12-31T08:35:30.063Z INFO storefront: served request 574 in 12 ms
2026-12-31T08:35:31.063Z INFO storefront: served request 573 in 12 ms
2026-12-31T08:35:32.063Z INFO storefront: served request 572 in 12 ms
2026-12-31T08:35:33.063Z INFO storefront: served request 571 in 12 ms
2026-12-31T08:35:34.063Z INFO storefront: served request 570 in 12 ms
2026-12-31T08:35:35.063Z INFO storefront: served request 569 in 12 ms
2026-12-31T08:35:36.063Z INFO storefront: served request 568 in 12 ms
2026-12-31T08:35:37.063Z INFO storefront: served request 567 in 12 ms
2026-12-31T08:35:38.063Z INFO storefront: served request 566 in 12 ms
2026-12-31T08:35:39.063Z INFO storefront: served request 565 in 12 ms
2026-12-31T08:35:40.063Z INFO storefront: served request 564 in 12 ms
2026-12-31T08:35:41.063Z INFO storefront: served request 563 in 12 ms
2026-12-31T08:35:42.063Z INFO storefront: served request 562 in 12 ms
2026-12-31T08:35:43.063Z INFO storefront: served request 561 in 12 ms
2026-12-31T08:35:44.063Z INFO storefront: served request 560 in 12 ms
2026-12-31T08:35:45.063Z INFO storefront: served request 559 in 12 ms
2026-12-31T08:35:46.063Z INFO storefront: served request 558 in 12 ms
2026-12-31T08:35:47.063Z INFO storefront: served request 557 in 12 ms
2026-12-31T08:35:48.063Z INFO storefront: served request 556 in 12 ms
2026-12-31T08:35:49.063Z INFO storefront: served request 555 in 12 ms
2026-12-31T08:35:50.063Z INFO storefront: served request 554 in 12 ms
2026-12-31T08:35:51.063Z INFO storefront: served request 553 in 12 ms
2026-12-31T08:35:52.063Z INFO storefront: served request 552 in 12 ms
2026-12-31T08:35:53.063Z INFO storefront: served request 551 in 12 ms
2026-12-31T08:35:54.063Z INFO storefront: served request 550 in 12 ms
2026-12-31T08:35:55.063Z INFO storefront: served request 549 in 12 ms
2026-12-31T08:35:56.063Z INFO storefront: served request 548 in 12 ms
2026-12-31T08:35:57.063Z INFO storefront: served request 547 in 12 ms
2026-12-31T08:35:58.063Z INFO storefront: served request 546 in 12 ms
2026-12-31T08:35:59.063Z INFO storefront: served request 545 in 12 ms
2026-12-31T08:36:00.063Z INFO storefront: served request 544 in 12 ms
2026-12-31T08:36:01.063Z INFO storefront: served request 543 in 12 ms
2026-12-31T08:36:02.063Z INFO storefront: served request 542 in 12 ms
2026-12-31T08:36:03.063Z INFO storefront: served request 541 in 12 ms
2026-12-31T08:36:04.063Z INFO storefront: served request 540 in 12 ms
2026-12-31T08:36:05.063Z INFO storefront: served request 539 in 12 ms
2026-12-31T08:36:06.063Z INFO storefront: served request 538 in 12 ms
2026-12-31T08:36:07.063Z INFO storefront: served request 537 in 12 ms
2026-12-31T08:36:08.063Z INFO storefront: served request 536 in 12 ms
2026-12-31T08:36:09.063Z INFO storefront: served request 535 in 12 ms
2026-12-31T08:36:10.063Z INFO storefront: served request 534 in 12 ms
2026-12-31T08:36:11.063Z INFO storefront: served request 533 in 12 ms
2026-12-31T08:36:12.063Z INFO storefront: served request 532 in 12 ms
2026-12-31T08:36:13.063Z INFO storefront: served request 531 in 12 ms
2026-12-31T08:36:14.063Z INFO storefront: served request 530 in 12 ms
2026-12-31T08:36:15.063Z INFO storefront: served request 529 in 12 ms
2026-12-31T08:36:16.063Z INFO storefront: served request 528 in 12 ms
2026-12-31T08:36:17.063Z INFO storefront: served request 527 in 12 ms
2026-12-31T08:36:18.063Z INFO storefront: served request 526 in 12 ms
2026-12-31T08:36:19.063Z INFO storefront: served request 525 in 12 ms
2026-12-31T08:36:20.063Z INFO storefront: served request 524 in 12 ms
2026-12-31T08:36:21.063Z INFO storefront: served request 523 in 12 ms
2026-12-31T08:36:22.063Z INFO storefront: served request 522 in 12 ms
2026-12-31T08:36:23.063Z INFO storefront: served request 521 in 12 ms
2026-12-31T08:36:24.063Z INFO storefront: served request 520 in 12 ms
2026-12-31T08:36:25.063Z INFO storefront: served request 519 in 12 ms
2026-12-31T08:36:26.063Z INFO storefront: served request 518 in 12 ms
2026-12-31T08:36:27.063Z INFO storefront: served request 517 in 12 ms
2026-12-31T08:36:28.063Z INFO storefront: served request 516 in 12 ms
2026-12-31T08:36:29.063Z INFO storefront: served request 515 in 12 ms
2026-12-31T08:36:30.063Z INFO storefront: served request 514 in 12 ms
2026-12-31T08:36:31.063Z INFO storefront: served request 513 in 12 ms
2026-12-31T08:36:32.063Z INFO storefront: served request 512 in 12 ms
2026-12-31T08:36:33.063Z INFO storefront: served request 511 in 12 ms
2026-12-31T08:36:34.063Z INFO storefront: served request 510 in 12 ms
2026-12-31T08:36:35.063Z INFO storefront: served request 509 in 12 ms
2026-12-31T08:36:36.063Z INFO storefront: served request 508 in 12 ms
2026-12-31T08:36:37.063Z INFO storefront: served request 507 in 12 ms
2026-12-31T08:36:38.063Z INFO storefront: served request 506 in 12 ms
2026-12-31T08:36:39.063Z INFO storefront: served request 505 in 12 ms
2026-12-31T08:36:40.063Z INFO storefront: served request 504 in 12 ms
2026-12-31T08:36:41.063Z INFO storefront: served request 503 in 12 ms
2026-12-31T08:36:42.063Z INFO storefront: served request 502 in 12 ms
2026-12-31T08:36:43.063Z INFO storefront: served request 501 in 12 ms
2026-12-31T08:36:44.063Z INFO storefront: served request 500 in 12 ms
2026-12-31T08:36:45.063Z INFO storefront: served request 499 in 12 ms
2026-12-31T08:36:46.063Z INFO storefront: served request 498 in 12 ms
2026-12-31T08:36:47.063Z INFO storefront: served request 497 in 12 ms
2026-12-31T08:36:48.063Z INFO storefront: served request 496 in 12 ms
2026-12-31T08:36:49.063Z INFO storefront: served request 495 in 12 ms
2026-12-31T08:36:50.063Z INFO storefront: served request 494 in 12 ms
2026-12-31T08:36:51.063Z INFO storefront: served request 493 in 12 ms
2026-12-31T08:36:52.063Z INFO storefront: served request 492 in 12 ms
2026-12-31T08:36:53.063Z INFO storefront: served request 491 in 12 ms
2026-12-31T08:36:54.063Z INFO storefront: served request 490 in 12 ms
2026-12-31T08:36:55.063Z INFO storefront: served request 489 in 12 ms
2026-12-31T08:36:56.063Z INFO storefront: served request 488 in 12 ms
2026-12-31T08:36:57.063Z INFO storefront: served request 487 in 12 ms
2026-12-31T08:36:58.063Z INFO storefront: served request 486 in 12 ms
2026-12-31T08:36:59.063Z INFO storefront: served request 485 in 12 ms
2026-12-31T08:37:00.063Z INFO storefront: served request 484 in 12 ms
2026-12-31T08:37:01.063Z INFO storefront: served request 483 in 12 ms
2026-12-31T08:37:02.063Z INFO storefront: served request 482 in 12 ms
2026-12-31T08:37:03.063Z INFO storefront: served request 481 in 12 ms
2026-12-31T08:37:04.063Z INFO storefront: served request 480 in 12 ms
2026-12-31T08:37:05.063Z INFO storefront: served request 479 in 12 ms
2026-12-31T08:37:06.063Z INFO storefront: served request 478 in 12 ms
2026-12-31T08:37:07.063Z INFO storefront: served request 477 in 12 ms
2026-12-31T08:37:08.063Z INFO storefront: served request 476 in 12 ms
2026-12-31T08:37:09.063Z INFO storefront: served request 475 in 12 ms
2026-12-31T08:37:10.063Z INFO storefront: served request 474 in 12 ms
2026-12-31T08:37:11.063Z INFO storefront: served request 473 in 12 ms
2026-12-31T08:37:12.063Z INFO storefront: served request 472 in 12 ms
2026-12-31T08:37:13.063Z INFO storefront: served request 471 in 12 ms
2026-12-31T08:37:14.063Z INFO storefront: served request 470 in 12 ms
2026-12-31T08:37:15.063Z INFO storefront: served request 469 in 12 ms
2026-12-31T08:37:16.063Z INFO storefront: served request 468 in 12 ms
2026-12-31T08:37:17.063Z INFO storefront: served request 467 in 12 ms
2026-12-31T08:37:18.063Z INFO storefront: served request 466 in 12 ms
2026-12-31T08:37:19.063Z INFO storefront: served request 465 in 12 ms
2026-12-31T08:37:20.063Z INFO storefront: served request 464 in 12 ms
2026-12-31T08:37:21.063Z INFO storefront: served request 463 in 12 ms
2026-12-31T08:37:22.063Z INFO storefront: served request 462 in 12 ms
2026-12-31T08:37:23.063Z INFO storefront: served request 461 in 12 ms
2026-12-31T08:37:24.063Z INFO storefront: served request 460 in 12 ms
2026-12-31T08:37:25.063Z INFO storefront: served request 459 in 12 ms
2026-12-31T08:37:26.063Z INFO storefront: served request 458 in 12 ms
2026-12-31T08:37:27.063Z INFO storefront: served request 457 in 12 ms
2026-12-31T08:37:28.063Z INFO storefront: served request 456 in 12 ms
2026-12-31T08:37:29.063Z INFO storefront: served request 455 in 12 ms
2026-12-31T08:37:30.063Z INFO storefront: served request 454 in 12 ms
2026-12-31T08:37:31.063Z INFO storefront: served request 453 in 12 ms
2026-12-31T08:37:32.063Z INFO storefront: served request 452 in 12 ms
2026-12-31T08:37:33.063Z INFO storefront: served request 451 in 12 ms
2026-12-31T08:37:34.063Z INFO storefront: served request 450 in 12 ms
2026-12-31T08:37:35.063Z INFO storefront: served request 449 in 12 ms
2026-12-31T08:37:36.063Z INFO storefront: served request 448 in 12 ms
2026-12-31T08:37:37.063Z INFO storefront: served request 447 in 12 ms
2026-12-31T08:37:38.063Z INFO storefront: served request 446 in 12 ms
2026-12-31T08:37:39.063Z INFO storefront: served request 445 in 12 ms
2026-12-31T08:37:40.063Z INFO storefront: served request 444 in 12 ms
2026-12-31T08:37:41.063Z INFO storefront: served request 443 in 12 ms
2026-12-31T08:37:42.063Z INFO storefront: served request 442 in 12 ms
2026-12-31T08:37:43.063Z INFO storefront: served request 441 in 12 ms
2026-12-31T08:37:44.063Z INFO storefront: served request 440 in 12 ms
2026-12-31T08:37:45.063Z INFO storefront: served request 439 in 12 ms
2026-12-31T08:37:46.063Z INFO storefront: served request 438 in 12 ms
2026-12-31T08:37:47.063Z INFO storefront: served request 437 in 12 ms
2026-12-31T08:37:48.063Z INFO storefront: served request 436 in 12 ms
2026-12-31T08:37:49.063Z INFO storefront: served request 435 in 12 ms
2026-12-31T08:37:50.063Z INFO storefront: served request 434 in 12 ms
2026-12-31T08:37:51.063Z INFO storefront: served request 433 in 12 ms
2026-12-31T08:37:52.063Z INFO storefront: served request 432 in 12 ms
2026-12-31T08:37:53.063Z INFO storefront: served request 431 in 12 ms
2026-12-31T08:37:54.063Z INFO storefront: served request 430 in 12 ms
2026-12-31T08:37:55.063Z INFO storefront: served request 429 in 12 ms
2026-12-31T08:37:56.063Z INFO storefront: served request 428 in 12 ms
2026-12-31T08:37:57.063Z INFO storefront: served request 427 in 12 ms
2026-12-31T08:37:58.063Z INFO storefront: served request 426 in 12 ms
2026-12-31T08:37:59.063Z INFO storefront: served request 425 in 12 ms
2026-12-31T08:38:00.063Z INFO storefront: served request 424 in 12 ms
2026-12-31T08:38:01.063Z INFO storefront: served request 423 in 12 ms
2026-12-31T08:38:02.063Z INFO storefront: served request 422 in 12 ms
2026-12-31T08:38:03.063Z INFO storefront: served request 421 in 12 ms
2026-12-31T08:38:04.063Z INFO storefront: served request 420 in 12 ms
2026-12-31T08:38:05.063Z INFO storefront: served request 419 in 12 ms
2026-12-31T08:38:06.063Z INFO storefront: served request 418 in 12 ms
2026-12-31T08:38:07.063Z INFO storefront: served request 417 in 12 ms
2026-12-31T08:38:08.063Z INFO storefront: served request 416 in 12 ms
2026-12-31T08:38:09.063Z INFO storefront: served request 415 in 12 ms
2026-12-31T08:38:10.063Z INFO storefront: served request 414 in 12 ms
2026-12-31T08:38:11.063Z INFO storefront: served request 413 in 12 ms
2026-12-31T08:38:12.063Z INFO storefront: served request 412 in 12 ms
2026-12-31T08:38:13.063Z INFO storefront: served request 411 in 12 ms
2026-12-31T08:38:14.063Z INFO storefront: served request 410 in 12 ms
2026-12-31T08:38:15.063Z INFO storefront: served request 409 in 12 ms
2026-12-31T08:38:16.063Z INFO storefront: served request 408 in 12 ms
2026-12-31T08:38:17.063Z INFO storefront: served request 407 in 12 ms
2026-12-31T08:38:18.063Z INFO storefront: served request 406 in 12 ms
2026-12-31T08:38:19.063Z INFO storefront: served request 405 in 12 ms
2026-12-31T08:38:20.063Z INFO storefront: served request 404 in 12 ms
2026-12-31T08:38:21.063Z INFO storefront: served request 403 in 12 ms
2026-12-31T08:38:22.063Z INFO storefront: served request 402 in 12 ms
2026-12-31T08:38:23.063Z INFO storefront: served request 401 in 12 ms
2026-12-31T08:38:24.063Z INFO storefront: served request 400 in 12 ms
2026-12-31T08:38:25.063Z INFO storefront: served request 399 in 12 ms
2026-12-31T08:38:26.063Z INFO storefront: served request 398 in 12 ms
2026-12-31T08:38:27.063Z INFO storefront: served request 397 in 12 ms
2026-12-31T08:38:28.063Z INFO storefront: served request 396 in 12 ms
2026-12-31T08:38:29.063Z INFO storefront: served request 395 in 12 ms
2026-12-31T08:38:30.063Z INFO storefront: served request 394 in 12 ms
2026-12-31T08:38:31.063Z INFO storefront: served request 393 in 12 ms
2026-12-31T08:38:32.063Z INFO storefront: served request 392 in 12 ms
2026-12-31T08:38:33.063Z INFO storefront: served request 391 in 12 ms
2026-12-31T08:38:34.063Z INFO storefront: served request 390 in 12 ms
2026-12-31T08:38:35.063Z INFO storefront: served request 389 in 12 ms
2026-12-31T08:38:36.063Z INFO storefront: served request 388 in 12 ms
2026-12-31T08:38:37.063Z INFO storefront: served request 387 in 12 ms
2026-12-31T08:38:38.063Z INFO storefront: served request 386 in 12 ms
2026-12-31T08:38:39.063Z INFO storefront: served request 385 in 12 ms
2026-12-31T08:38:40.063Z INFO storefront: served request 384 in 12 ms
2026-12-31T08:38:41.063Z INFO storefront: served request 383 in 12 ms
2026-12-31T08:38:42.063Z INFO storefront: served request 382 in 12 ms
2026-12-31T08:38:43.063Z INFO storefront: served request 381 in 12 ms
2026-12-31T08:38:44.063Z INFO storefront: served request 380 in 12 ms
2026-12-31T08:38:45.063Z INFO storefront: served request 379 in 12 ms
2026-12-31T08:38:46.063Z INFO storefront: served request 378 in 12 ms
2026-12-31T08:38:47.063Z INFO storefront: served request 377 in 12 ms
2026-12-31T08:38:48.063Z INFO storefront: served request 376 in 12 ms
2026-12-31T08:38:49.063Z INFO storefront: served request 375 in 12 ms
2026-12-31T08:38:50.063Z INFO storefront: served request 374 in 12 ms
2026-12-31T08:38:51.063Z INFO storefront: served request 373 in 12 ms
2026-12-31T08:38:52.063Z INFO storefront: served request 372 in 12 ms
2026-12-31T08:38:53.063Z INFO storefront: served request 371 in 12 ms
2026-12-31T08:38:54.063Z INFO storefront: served request 370 in 12 ms
2026-12-31T08:38:55.063Z INFO storefront: served request 369 in 12 ms
2026-12-31T08:38:56.063Z INFO storefront: served request 368 in 12 ms
2026-12-31T08:38:57.063Z INFO storefront: served request 367 in 12 ms
2026-12-31T08:38:58.063Z INFO storefront: served request 366 in 12 ms
2026-12-31T08:38:59.063Z INFO storefront: served request 365 in 12 ms
2026-12-31T08:39:00.063Z INFO storefront: served request 364 in 12 ms
2026-12-31T08:39:01.063Z INFO storefront: served request 363 in 12 ms
2026-12-31T08:39:02.063Z INFO storefront: served request 362 in 12 ms
2026-12-31T08:39:03.063Z INFO storefront: served request 361 in 12 ms
2026-12-31T08:39:04.063Z INFO storefront: served request 360 in 12 ms
2026-12-31T08:39:05.063Z INFO storefront: served request 359 in 12 ms
2026-12-31T08:39:06.063Z INFO storefront: served request 358 in 12 ms
2026-12-31T08:39:07.063Z INFO storefront: served request 357 in 12 ms
2026-12-31T08:39:08.063Z INFO storefront: served request 356 in 12 ms
2026-12-31T08:39:09.063Z INFO storefront: served request 355 in 12 ms
2026-12-31T08:39:10.063Z INFO storefront: served request 354 in 12 ms
2026-12-31T08:39:11.063Z INFO storefront: served request 353 in 12 ms
2026-12-31T08:39:12.063Z INFO storefront: served request 352 in 12 ms
2026-12-31T08:39:13.063Z INFO storefront: served request 351 in 12 ms
2026-12-31T08:39:14.063Z INFO storefront: served request 350 in 12 ms
2026-12-31T08:39:15.063Z INFO storefront: served request 349 in 12 ms
2026-12-31T08:39:16.063Z INFO storefront: served request 348 in 12 ms
2026-12-31T08:39:17.063Z INFO storefront: served request 347 in 12 ms
2026-12-31T08:39:18.063Z INFO storefront: served request 346 in 12 ms
2026-12-31T08:39:19.063Z INFO storefront: served request 345 in 12 ms
2026-12-31T08:39:20.063Z INFO storefront: served request 344 in 12 ms
2026-12-31T08:39:21.063Z INFO storefront: served request 343 in 12 ms
2026-12-31T08:39:22.063Z INFO storefront: served request 342 in 12 ms
2026-12-31T08:39:23.063Z INFO storefront: served request 341 in 12 ms
2026-12-31T08:39:24.063Z INFO storefront: served request 340 in 12 ms
2026-12-31T08:39:25.063Z INFO storefront: served request 339 in 12 ms
2026-12-31T08:39:26.063Z INFO storefront: served request 338 in 12 ms
2026-12-31T08:39:27.063Z INFO storefront: served request 337 in 12 ms
2026-12-31T08:39:28.063Z INFO storefront: served request 336 in 12 ms
2026-12-31T08:39:29.063Z INFO storefront: served request 335 in 12 ms
2026-12-31T08:39:30.063Z INFO storefront: served request 334 in 12 ms
2026-12-31T08:39:31.063Z INFO storefront: served request 333 in 12 ms
2026-12-31T08:39:32.063Z INFO storefront: served request 332 in 12 ms
2026-12-31T08:39:33.063Z INFO storefront: served request 331 in 12 ms
2026-12-31T08:39:34.063Z INFO storefront: served request 330 in 12 ms
2026-12-31T08:39:35.063Z INFO storefront: served request 329 in 12 ms
2026-12-31T08:39:36.063Z INFO storefront: served request 328 in 12 ms
2026-12-31T08:39:37.063Z INFO storefront: served request 327 in 12 ms
2026-12-31T08:39:38.063Z INFO storefront: served request 326 in 12 ms
2026-12-31T08:39:39.063Z INFO storefront: served request 325 in 12 ms
2026-12-31T08:39:40.063Z INFO storefront: served request 324 in 12 ms
2026-12-31T08:39:41.063Z INFO storefront: served request 323 in 12 ms
2026-12-31T08:39:42.063Z INFO storefront: served request 322 in 12 ms
2026-12-31T08:39:43.063Z INFO storefront: served request 321 in 12 ms
2026-12-31T08:39:44.063Z INFO storefront: served request 320 in 12 ms
2026-12-31T08:39:45.063Z INFO storefront: served request 319 in 12 ms
2026-12-31T08:39:46.063Z INFO storefront: served request 318 in 12 ms
2026-12-31T08:39:47.063Z INFO storefront: served request 317 in 12 ms
2026-12-31T08:39:48.063Z INFO storefront: served request 316 in 12 ms
2026-12-31T08:39:49.063Z INFO storefront: served request 315 in 12 ms
2026-12-31T08:39:50.063Z INFO storefront: served request 314 in 12 ms
2026-12-31T08:39:51.063Z INFO storefront: served request 313 in 12 ms
2026-12-31T08:39:52.063Z INFO storefront: served request 312 in 12 ms
2026-12-31T08:39:53.063Z INFO storefront: served request 311 in 12 ms
2026-12-31T08:39:54.063Z INFO storefront: served request 310 in 12 ms
2026-12-31T08:39:55.063Z INFO storefront: served request 309 in 12 ms
2026-12-31T08:39:56.063Z INFO storefront: served request 308 in 12 ms
2026-12-31T08:39:57.063Z INFO storefront: served request 307 in 12 ms
2026-12-31T08:39:58.063Z INFO storefront: served request 306 in 12 ms
2026-12-31T08:39:59.063Z INFO storefront: served request 305 in 12 ms
2026-12-31T08:40:00.063Z INFO storefront: served request 304 in 12 ms
2026-12-31T08:40:01.063Z INFO storefront: served request 303 in 12 ms
2026-12-31T08:40:02.063Z INFO storefront: served request 302 in 12 ms
2026-12-31T08:40:03.063Z INFO storefront: served request 301 in 12 ms
2026-12-31T08:40:04.063Z INFO storefront: served request 300 in 12 ms
2026-12-31T08:40:05.063Z INFO storefront: served request 299 in 12 ms
2026-12-31T08:40:06.063Z INFO storefront: served request 298 in 12 ms
2026-12-31T08:40:07.063Z INFO storefront: served request 297 in 12 ms
2026-12-31T08:40:08.063Z INFO storefront: served request 296 in 12 ms
2026-12-31T08:40:09.063Z INFO storefront: served request 295 in 12 ms
2026-12-31T08:40:10.063Z INFO storefront: served request 294 in 12 ms
2026-12-31T08:40:11.063Z INFO storefront: served request 293 in 12 ms
2026-12-31T08:40:12.063Z INFO storefront: served request 292 in 12 ms
2026-12-31T08:40:13.063Z INFO storefront: served request 291 in 12 ms
2026-12-31T08:40:14.063Z INFO storefront: served request 290 in 12 ms
2026-12-31T08:40:15.063Z INFO storefront: served request 289 in 12 ms
2026-12-31T08:40:16.063Z INFO storefront: served request 288 in 12 ms
2026-12-31T08:40:17.063Z INFO storefront: served request 287 in 12 ms
2026-12-31T08:40:18.063Z INFO storefront: served request 286 in 12 ms
2026-12-31T08:40:19.063Z INFO storefront: served request 285 in 12 ms
2026-12-31T08:40:20.063Z INFO storefront: served request 284 in 12 ms
2026-12-31T08:40:21.063Z INFO storefront: served request 283 in 12 ms
2026-12-31T08:40:22.063Z INFO storefront: served request 282 in 12 ms
2026-12-31T08:40:23.063Z INFO storefront: served request 281 in 12 ms
2026-12-31T08:40:24.063Z INFO storefront: served request 280 in 12 ms
2026-12-31T08:40:25.063Z INFO storefront: served request 279 in 12 ms
2026-12-31T08:40:26.063Z INFO storefront: served request 278 in 12 ms
2026-12-31T08:40:27.063Z INFO storefront: served request 277 in 12 ms
2026-12-31T08:40:28.063Z INFO storefront: served request 276 in 12 ms
2026-12-31T08:40:29.063Z INFO storefront: served request 275 in 12 ms
2026-12-31T08:40:30.063Z INFO storefront: served request 274 in 12 ms
2026-12-31T08:40:31.063Z INFO storefront: served request 273 in 12 ms
2026-12-31T08:40:32.063Z INFO storefront: served request 272 in 12 ms
2026-12-31T08:40:33.063Z INFO storefront: served request 271 in 12 ms
2026-12-31T08:40:34.063Z INFO storefront: served request 270 in 12 ms
2026-12-31T08:40:35.063Z INFO storefront: served request 269 in 12 ms
2026-12-31T08:40:36.063Z INFO storefront: served request 268 in 12 ms
2026-12-31T08:40:37.063Z INFO storefront: served request 267 in 12 ms
2026-12-31T08:40:38.063Z INFO storefront: served request 266 in 12 ms
2026-12-31T08:40:39.063Z INFO storefront: served request 265 in 12 ms
2026-12-31T08:40:40.063Z INFO storefront: served request 264 in 12 ms
2026-12-31T08:40:41.063Z INFO storefront: served request 263 in 12 ms
2026-12-31T08:40:42.063Z INFO storefront: served request 262 in 12 ms
2026-12-31T08:40:43.063Z INFO storefront: served request 261 in 12 ms
2026-12-31T08:40:44.063Z INFO storefront: served request 260 in 12 ms
2026-12-31T08:40:45.063Z INFO storefront: served request 259 in 12 ms
2026-12-31T08:40:46.063Z INFO storefront: served request 258 in 12 ms
2026-12-31T08:40:47.063Z INFO storefront: served request 257 in 12 ms
2026-12-31T08:40:48.063Z INFO storefront: served request 256 in 12 ms
2026-12-31T08:40:49.063Z INFO storefront: served request 255 in 12 ms
2026-12-31T08:40:50.063Z INFO storefront: served request 254 in 12 ms
2026-12-31T08:40:51.063Z INFO storefront: served request 253 in 12 ms
2026-12-31T08:40:52.063Z INFO storefront: served request 252 in 12 ms
2026-12-31T08:40:53.063Z INFO storefront: served request 251 in 12 ms
2026-12-31T08:40:54.063Z INFO storefront: served request 250 in 12 ms
2026-12-31T08:40:55.063Z INFO storefront: served request 249 in 12 ms
2026-12-31T08:40:56.063Z INFO storefront: served request 248 in 12 ms
2026-12-31T08:40:57.063Z INFO storefront: served request 247 in 12 ms
2026-12-31T08:40:58.063Z INFO storefront: served request 246 in 12 ms
2026-12-31T08:40:59.063Z INFO storefront: served request 245 in 12 ms
2026-12-31T08:41:00.063Z INFO storefront: served request 244 in 12 ms
2026-12-31T08:41:01.063Z INFO storefront: served request 243 in 12 ms
2026-12-31T08:41:02.063Z INFO storefront: served request 242 in 12 ms
2026-12-31T08:41:03.063Z INFO storefront: served request 241 in 12 ms
2026-12-31T08:41:04.063Z INFO storefront: served request 240 in 12 ms
2026-12-31T08:41:05.063Z INFO storefront: served request 239 in 12 ms
2026-12-31T08:41:06.063Z INFO storefront: served request 238 in 12 ms
2026-12-31T08:41:07.063Z INFO storefront: served request 237 in 12 ms
2026-12-31T08:41:08.063Z INFO storefront: served request 236 in 12 ms
2026-12-31T08:41:09.063Z INFO storefront: served request 235 in 12 ms
2026-12-31T08:41:10.063Z INFO storefront: served request 234 in 12 ms
2026-12-31T08:41:11.063Z INFO storefront: served request 233 in 12 ms
2026-12-31T08:41:12.063Z INFO storefront: served request 232 in 12 ms
2026-12-31T08:41:13.063Z INFO storefront: served request 231 in 12 ms
2026-12-31T08:41:14.063Z INFO storefront: served request 230 in 12 ms
2026-12-31T08:41:15.063Z INFO storefront: served request 229 in 12 ms
2026-12-31T08:41:16.063Z INFO storefront: served request 228 in 12 ms
2026-12-31T08:41:17.063Z INFO storefront: served request 227 in 12 ms
2026-12-31T08:41:18.063Z INFO storefront: served request 226 in 12 ms
2026-12-31T08:41:19.063Z INFO storefront: served request 225 in 12 ms
2026-12-31T08:41:20.063Z INFO storefront: served request 224 in 12 ms
2026-12-31T08:41:21.063Z INFO storefront: served request 223 in 12 ms
2026-12-31T08:41:22.063Z INFO storefront: served request 222 in 12 ms
2026-12-31T08:41:23.063Z INFO storefront: served request 221 in 12 ms
2026-12-31T08:41:24.063Z INFO storefront: served request 220 in 12 ms
2026-12-31T08:41:25.063Z INFO storefront: served request 219 in 12 ms
2026-12-31T08:41:26.063Z INFO storefront: served request 218 in 12 ms
2026-12-31T08:41:27.063Z INFO storefront: served request 217 in 12 ms
2026-12-31T08:41:28.063Z INFO storefront: served request 216 in 12 ms
2026-12-31T08:41:29.063Z INFO storefront: served request 215 in 12 ms
2026-12-31T08:41:30.063Z INFO storefront: served request 214 in 12 ms
2026-12-31T08:41:31.063Z INFO storefront: served request 213 in 12 ms
2026-12-31T08:41:32.063Z INFO storefront: served request 212 in 12 ms
2026-12-31T08:41:33.063Z INFO storefront: served request 211 in 12 ms
2026-12-31T08:41:34.063Z INFO storefront: served request 210 in 12 ms
2026-12-31T08:41:35.063Z INFO storefront: served request 209 in 12 ms
2026-12-31T08:41:36.063Z INFO storefront: served request 208 in 12 ms
2026-12-31T08:41:37.063Z INFO storefront: served request 207 in 12 ms
2026-12-31T08:41:38.063Z INFO storefront: served request 206 in 12 ms
2026-12-31T08:41:39.063Z INFO storefront: served request 205 in 12 ms
2026-12-31T08:41:40.063Z INFO storefront: served request 204 in 12 ms
2026-12-31T08:41:41.063Z INFO storefront: served request 203 in 12 ms
2026-12-31T08:41:42.063Z INFO storefront: served request 202 in 12 ms
2026-12-31T08:41:43.063Z INFO storefront: served request 201 in 12 ms
2026-12-31T08:41:44.063Z INFO storefront: served request 200 in 12 ms
2026-12-31T08:41:45.063Z INFO storefront: served request 199 in 12 ms
2026-12-31T08:41:46.063Z INFO storefront: served request 198 in 12 ms
2026-12-31T08:41:47.063Z INFO storefront: served request 197 in 12 ms
2026-12-31T08:41:48.063Z INFO storefront: served request 196 in 12 ms
2026-12-31T08:41:49.063Z INFO storefront: served request 195 in 12 ms
2026-12-31T08:41:50.063Z INFO storefront: served request 194 in 12 ms
2026-12-31T08:41:51.063Z INFO storefront: served request 193 in 12 ms
2026-12-31T08:41:52.063Z INFO storefront: served request 192 in 12 ms
2026-12-31T08:41:53.063Z INFO storefront: served request 191 in 12 ms
2026-12-31T08:41:54.063Z INFO storefront: served request 190 in 12 ms
2026-12-31T08:41:55.063Z INFO storefront: served request 189 in 12 ms
2026-12-31T08:41:56.063Z INFO storefront: served request 188 in 12 ms
2026-12-31T08:41:57.063Z INFO storefront: served request 187 in 12 ms
2026-12-31T08:41:58.063Z INFO storefront: served request 186 in 12 ms
2026-12-31T08:41:59.063Z INFO storefront: served request 185 in 12 ms
2026-12-31T08:42:00.063Z INFO storefront: served request 184 in 12 ms
2026-12-31T08:42:01.063Z INFO storefront: served request 183 in 12 ms
2026-12-31T08:42:02.063Z INFO storefront: served request 182 in 12 ms
2026-12-31T08:42:03.063Z INFO storefront: served request 181 in 12 ms
2026-12-31T08:42:04.063Z INFO storefront: served request 180 in 12 ms
2026-12-31T08:42:05.063Z INFO storefront: served request 179 in 12 ms
2026-12-31T08:42:06.063Z INFO storefront: served request 178 in 12 ms
2026-12-31T08:42:07.063Z INFO storefront: served request 177 in 12 ms
2026-12-31T08:42:08.063Z INFO storefront: served request 176 in 12 ms
2026-12-31T08:42:09.063Z INFO storefront: served request 175 in 12 ms
2026-12-31T08:42:10.063Z INFO storefront: served request 174 in 12 ms
2026-12-31T08:42:11.063Z INFO storefront: served request 173 in 12 ms
2026-12-31T08:42:12.063Z INFO storefront: served request 172 in 12 ms
2026-12-31T08:42:13.063Z INFO storefront: served request 171 in 12 ms
2026-12-31T08:42:14.063Z INFO storefront: served request 170 in 12 ms
2026-12-31T08:42:15.063Z INFO storefront: served request 169 in 12 ms
2026-12-31T08:42:16.063Z INFO storefront: served request 168 in 12 ms
2026-12-31T08:42:17.063Z INFO storefront: served request 167 in 12 ms
2026-12-31T08:42:18.063Z INFO storefront: served request 166 in 12 ms
2026-12-31T08:42:19.063Z INFO storefront: served request 165 in 12 ms
2026-12-31T08:42:20.063Z INFO storefront: served request 164 in 12 ms
2026-12-31T08:42:21.063Z INFO storefront: served request 163 in 12 ms
2026-12-31T08:42:22.063Z INFO storefront: served request 162 in 12 ms
2026-12-31T08:42:23.063Z INFO storefront: served request 161 in 12 ms
2026-12-31T08:42:24.063Z INFO storefront: served request 160 in 12 ms
2026-12-31T08:42:25.063Z INFO storefront: served request 159 in 12 ms
2026-12-31T08:42:26.063Z INFO storefront: served request 158 in 12 ms
2026-12-31T08:42:27.063Z INFO storefront: served request 157 in 12 ms
2026-12-31T08:42:28.063Z INFO storefront: served request 156 in 12 ms
2026-12-31T08:42:29.063Z INFO storefront: served request 155 in 12 ms
2026-12-31T08:42:30.063Z INFO storefront: served request 154 in 12 ms
2026-12-31T08:42:31.063Z INFO storefront: served request 153 in 12 ms
2026-12-31T08:42:32.063Z INFO storefront: served request 152 in 12 ms
2026-12-31T08:42:33.063Z INFO storefront: served request 151 in 12 ms
2026-12-31T08:42:34.063Z INFO storefront: served request 150 in 12 ms
2026-12-31T08:42:35.063Z INFO storefront: served request 149 in 12 ms
2026-12-31T08:42:36.063Z INFO storefront: served request 148 in 12 ms
2026-12-31T08:42:37.063Z INFO storefront: served request 147 in 12 ms
2026-12-31T08:42:38.063Z INFO storefront: served request 146 in 12 ms
2026-12-31T08:42:39.063Z INFO storefront: served request 145 in 12 ms
2026-12-31T08:42:40.063Z INFO storefront: served request 144 in 12 ms
2026-12-31T08:42:41.063Z INFO storefront: served request 143 in 12 ms
2026-12-31T08:42:42.063Z INFO storefront: served request 142 in 12 ms
2026-12-31T08:42:43.063Z INFO storefront: served request 141 in 12 ms
2026-12-31T08:42:44.063Z INFO storefront: served request 140 in 12 ms
2026-12-31T08:42:45.063Z INFO storefront: served request 139 in 12 ms
2026-12-31T08:42:46.063Z INFO storefront: served request 138 in 12 ms
2026-12-31T08:42:47.063Z INFO storefront: served request 137 in 12 ms
2026-12-31T08:42:48.063Z INFO storefront: served request 136 in 12 ms
2026-12-31T08:42:49.063Z INFO storefront: served request 135 in 12 ms
2026-12-31T08:42:50.063Z INFO storefront: served request 134 in 12 ms
2026-12-31T08:42:51.063Z INFO storefront: served request 133 in 12 ms
2026-12-31T08:42:52.063Z INFO storefront: served request 132 in 12 ms
2026-12-31T08:42:53.063Z INFO storefront: served request 131 in 12 ms
2026-12-31T08:42:54.063Z INFO storefront: served request 130 in 12 ms
2026-12-31T08:42:55.063Z INFO storefront: served request 129 in 12 ms
2026-12-31T08:42:56.063Z INFO storefront: served request 128 in 12 ms
2026-12-31T08:42:57.063Z INFO storefront: served request 127 in 12 ms
2026-12-31T08:42:58.063Z INFO storefront: served request 126 in 12 ms
2026-12-31T08:42:59.063Z INFO storefront: served request 125 in 12 ms
2026-12-31T08:43:00.063Z INFO storefront: served request 124 in 12 ms
2026-12-31T08:43:01.063Z INFO storefront: served request 123 in 12 ms
2026-12-31T08:43:02.063Z INFO storefront: served request 122 in 12 ms
2026-12-31T08:43:03.063Z INFO storefront: served request 121 in 12 ms
2026-12-31T08:43:04.063Z INFO storefront: served request 120 in 12 ms
2026-12-31T08:43:05.063Z INFO storefront: served request 119 in 12 ms
2026-12-31T08:43:06.063Z INFO storefront: served request 118 in 12 ms
2026-12-31T08:43:07.063Z INFO storefront: served request 117 in 12 ms
2026-12-31T08:43:08.063Z INFO storefront: served request 116 in 12 ms
2026-12-31T08:43:09.063Z INFO storefront: served request 115 in 12 ms
2026-12-31T08:43:10.063Z INFO storefront: served request 114 in 12 ms
2026-12-31T08:43:11.063Z INFO storefront: served request 113 in 12 ms
2026-12-31T08:43:12.063Z INFO storefront: served request 112 in 12 ms
2026-12-31T08:43:13.063Z INFO storefront: served request 111 in 12 ms
2026-12-31T08:43:14.063Z INFO storefront: served request 110 in 12 ms
2026-12-31T08:43:15.063Z INFO storefront: served request 109 in 12 ms
2026-12-31T08:43:16.063Z INFO storefront: served request 108 in 12 ms
2026-12-31T08:43:17.063Z INFO storefront: served request 107 in 12 ms
2026-12-31T08:43:18.063Z INFO storefront: served request 106 in 12 ms
2026-12-31T08:43:19.063Z INFO storefront: served request 105 in 12 ms
2026-12-31T08:43:20.063Z INFO storefront: served request 104 in 12 ms
2026-12-31T08:43:21.063Z INFO storefront: served request 103 in 12 ms
2026-12-31T08:43:22.063Z INFO storefront: served request 102 in 12 ms
2026-12-31T08:43:23.063Z INFO storefront: served request 101 in 12 ms
2026-12-31T08:43:24.063Z INFO storefront: served request 100 in 12 ms
2026-12-31T08:43:25.063Z INFO storefront: served request 99 in 12 ms
2026-12-31T08:43:26.063Z INFO storefront: served request 98 in 12 ms
2026-12-31T08:43:27.063Z INFO storefront: served request 97 in 12 ms
2026-12-31T08:43:28.063Z INFO storefront: served request 96 in 12 ms
2026-12-31T08:43:29.063Z INFO storefront: served request 95 in 12 ms
2026-12-31T08:43:30.063Z INFO storefront: served request 94 in 12 ms
2026-12-31T08:43:31.063Z INFO storefront: served request 93 in 12 ms
2026-12-31T08:43:32.063Z INFO storefront: served request 92 in 12 ms
2026-12-31T08:43:33.063Z INFO storefront: served request 91 in 12 ms
2026-12-31T08:43:34.063Z INFO storefront: served request 90 in 12 ms
2026-12-31T08:43:35.063Z INFO storefront: served request 89 in 12 ms
2026-12-31T08:43:36.063Z INFO storefront: served request 88 in 12 ms
2026-12-31T08:43:37.063Z INFO storefront: served request 87 in 12 ms
2026-12-31T08:43:38.063Z INFO storefront: served request 86 in 12 ms
2026-12-31T08:43:39.063Z INFO storefront: served request 85 in 12 ms
2026-12-31T08:43:40.063Z INFO storefront: served request 84 in 12 ms
2026-12-31T08:43:41.063Z INFO storefront: served request 83 in 12 ms
2026-12-31T08:43:42.063Z INFO storefront: served request 82 in 12 ms
2026-12-31T08:43:43.063Z INFO storefront: served request 81 in 12 ms
2026-12-31T08:43:44.063Z INFO storefront: served request 80 in 12 ms
2026-12-31T08:43:45.063Z INFO storefront: served request 79 in 12 ms
2026-12-31T08:43:46.063Z INFO storefront: served request 78 in 12 ms
2026-12-31T08:43:47.063Z INFO storefront: served request 77 in 12 ms
2026-12-31T08:43:48.063Z INFO storefront: served request 76 in 12 ms
2026-12-31T08:43:49.063Z INFO storefront: served request 75 in 12 ms
2026-12-31T08:43:50.063Z INFO storefront: served request 74 in 12 ms
2026-12-31T08:43:51.063Z INFO storefront: served request 73 in 12 ms
2026-12-31T08:43:52.063Z INFO storefront: served request 72 in 12 ms
2026-12-31T08:43:53.063Z INFO storefront: served request 71 in 12 ms
2026-12-31T08:43:54.063Z INFO storefront: served request 70 in 12 ms
2026-12-31T08:43:55.063Z INFO storefront: served request 69 in 12 ms
2026-12-31T08:43:56.063Z INFO storefront: served request 68 in 12 ms
2026-12-31T08:43:57.063Z INFO storefront: served request 67 in 12 ms
2026-12-31T08:43:58.063Z INFO storefront: served request 66 in 12 ms
2026-12-31T08:43:59.063Z INFO storefront: served request 65 in 12 ms
2026-12-31T08:44:00.063Z INFO storefront: served request 64 in 12 ms
2026-12-31T08:44:01.063Z INFO storefront: served request 63 in 12 ms
2026-12-31T08:44:02.063Z INFO storefront: served request 62 in 12 ms
2026-12-31T08:44:03.063Z INFO storefront: served request 61 in 12 ms
2026-12-31T08:44:04.063Z INFO storefront: served request 60 in 12 ms
2026-12-31T08:44:05.063Z INFO storefront: served request 59 in 12 ms
2026-12-31T08:44:05.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:06.063Z INFO storefront: served request 58 in 12 ms
2026-12-31T08:44:06.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:07.063Z INFO storefront: served request 57 in 12 ms
2026-12-31T08:44:07.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:08.063Z INFO storefront: served request 56 in 12 ms
2026-12-31T08:44:08.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:09.063Z INFO storefront: served request 55 in 12 ms
2026-12-31T08:44:09.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:10.063Z INFO storefront: served request 54 in 12 ms
2026-12-31T08:44:10.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:11.063Z INFO storefront: served request 53 in 12 ms
2026-12-31T08:44:11.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:12.063Z INFO storefront: served request 52 in 12 ms
2026-12-31T08:44:12.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:13.063Z INFO storefront: served request 51 in 12 ms
2026-12-31T08:44:13.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:14.063Z INFO storefront: served request 50 in 12 ms
2026-12-31T08:44:14.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:15.063Z INFO storefront: served request 49 in 12 ms
2026-12-31T08:44:15.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:16.063Z INFO storefront: served request 48 in 12 ms
2026-12-31T08:44:16.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:17.063Z INFO storefront: served request 47 in 12 ms
2026-12-31T08:44:17.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:18.063Z INFO storefront: served request 46 in 12 ms
2026-12-31T08:44:18.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:19.063Z INFO storefront: served request 45 in 12 ms
2026-12-31T08:44:19.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:20.063Z INFO storefront: served request 44 in 12 ms
2026-12-31T08:44:20.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:21.063Z INFO storefront: served request 43 in 12 ms
2026-12-31T08:44:21.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:22.063Z INFO storefront: served request 42 in 12 ms
2026-12-31T08:44:22.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:23.063Z INFO storefront: served request 41 in 12 ms
2026-12-31T08:44:23.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:24.063Z INFO storefront: served request 40 in 12 ms
2026-12-31T08:44:24.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:25.063Z INFO storefront: served request 39 in 12 ms
2026-12-31T08:44:25.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:26.063Z INFO storefront: served request 38 in 12 ms
2026-12-31T08:44:26.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:27.063Z INFO storefront: served request 37 in 12 ms
2026-12-31T08:44:27.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:28.063Z INFO storefront: served request 36 in 12 ms
2026-12-31T08:44:28.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:29.063Z INFO storefront: served request 35 in 12 ms
2026-12-31T08:44:29.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:30.063Z INFO storefront: served request 34 in 12 ms
2026-12-31T08:44:30.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:31.063Z INFO storefront: served request 33 in 12 ms
2026-12-31T08:44:31.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:32.063Z INFO storefront: served request 32 in 12 ms
2026-12-31T08:44:32.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:33.063Z INFO storefront: served request 31 in 12 ms
2026-12-31T08:44:33.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:34.063Z INFO storefront: served request 30 in 12 ms
2026-12-31T08:44:34.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:35.063Z INFO storefront: served request 29 in 12 ms
2026-12-31T08:44:35.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:36.063Z INFO storefront: served request 28 in 12 ms
2026-12-31T08:44:36.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:37.063Z INFO storefront: served request 27 in 12 ms
2026-12-31T08:44:37.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:38.063Z INFO storefront: served request 26 in 12 ms
2026-12-31T08:44:38.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:39.063Z INFO storefront: served request 25 in 12 ms
2026-12-31T08:44:39.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:40.063Z INFO storefront: served request 24 in 12 ms
2026-12-31T08:44:40.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:41.063Z INFO storefront: served request 23 in 12 ms
2026-12-31T08:44:41.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:42.063Z INFO storefront: served request 22 in 12 ms
2026-12-31T08:44:42.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:43.063Z INFO storefront: served request 21 in 12 ms
2026-12-31T08:44:43.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:44.063Z INFO storefront: served request 20 in 12 ms
2026-12-31T08:44:44.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:45.063Z INFO storefront: served request 19 in 12 ms
2026-12-31T08:44:45.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:46.063Z INFO storefront: served request 18 in 12 ms
2026-12-31T08:44:46.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:47.063Z INFO storefront: served request 17 in 12 ms
2026-12-31T08:44:47.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:48.063Z INFO storefront: served request 16 in 12 ms
2026-12-31T08:44:48.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:49.063Z INFO storefront: served request 15 in 12 ms
2026-12-31T08:44:49.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:50.063Z INFO storefront: served request 14 in 12 ms
2026-12-31T08:44:50.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:51.063Z INFO storefront: served request 13 in 12 ms
2026-12-31T08:44:51.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:52.063Z INFO storefront: served request 12 in 12 ms
2026-12-31T08:44:52.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:53.063Z INFO storefront: served request 11 in 12 ms
2026-12-31T08:44:53.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:54.063Z INFO storefront: served request 10 in 12 ms
2026-12-31T08:44:54.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:55.063Z INFO storefront: served request 9 in 12 ms
2026-12-31T08:44:55.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:56.063Z INFO storefront: served request 8 in 12 ms
2026-12-31T08:44:56.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:57.063Z INFO storefront: served request 7 in 12 ms
2026-12-31T08:44:57.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:58.063Z INFO storefront: served request 6 in 12 ms
2026-12-31T08:44:58.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:44:59.063Z INFO storefront: served request 5 in 12 ms
2026-12-31T08:44:59.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:45:00.063Z INFO storefront: served request 4 in 12 ms
2026-12-31T08:45:00.063Z ERROR storefront: call to payments failed: 500
2026-12-31T08:45:01.063Z INFO storefront: served request 3 in 12 ms
2026-12-31T08:45:01.063Z ERROR storefront: call to payments failed: 500',NULL,NULL,1.79870670904785132405e+09);
INSERT INTO "evidence" VALUES('incident-4fc6fb1a1b4a46019fdf45f5ded9d661',1,'alert','CartErrors','ok','CartErrors began to fire at 2026-12-31T08:45:09Z
{alertname="CartErrors",service="basket",severity="critical"} CartErrors is firing','{alertname="CartErrors",service="basket",severity="critical"} {''summary'': ''CartErrors is firing''}',NULL,NULL,1.79870670945490121841e+09);
INSERT INTO "evidence" VALUES('incident-4fc6fb1a1b4a46019fdf45f5ded9d661',2,'search_logs','logs from 2026-12-31T08:40:09Z to 2026-12-31T08:45:09Z','ok','2 new kinds of error, such as this in basket, ×57: call to cart failed: 500
114 errors and 0 warnings in 708 log records from 2026-12-31T08:40:09Z to 2026-12-31T08:45:09Z. 4 kinds, 2 new, with one example of each.
NEW and (was N) compare with 2026-12-31T08:30:09Z to 2026-12-31T08:40:09Z.
Errors/records: basket 57/354, cart 57/354
NEW ERROR basket ×57 08:44:10–08:45:06: call to cart failed: 500
NEW ERROR cart ×57 08:44:10–08:45:06: cannot reach redis
INFO basket ×297 (was 301) 08:40:10–08:45:06: served request 299 in 12 ms
INFO cart ×297 (was 301) 08:40:10–08:45:06: served request 299 in 12 ms','NEW and (was N) compare with 2026-12-31T08:30:09Z to 2026-12-31T08:40:09Z.
4 of 4 templates:
NEW ERROR basket ×57 2026-12-31 08:44:10–2026-12-31 08:45:06: call to cart failed: 500
NEW ERROR cart ×57 2026-12-31 08:44:10–2026-12-31 08:45:06: cannot reach redis
INFO basket ×297 (was 301) 2026-12-31 08:40:10–2026-12-31 08:45:06: served request 299 in 12 ms
INFO cart ×297 (was 301) 2026-12-31 08:40:10–2026-12-31 08:45:06: served request 299 in 12 ms

All records:
2026-12-31T08:40:10.180Z INFO basket: served request 299 in 12 ms
2026-12-31T08:40:10.180Z INFO cart: served request 299 in 12 ms
2026-12-31T08:40:11.180Z INFO basket: served request 298 in 12 ms
2026-12-31T08:40:11.180Z INFO cart: served request 298 in 12 ms
2026-12-31T08:40:12.180Z INFO basket: served request 297 in 12 ms
2026-12-31T08:40:12.180Z INFO cart: served request 297 in 12 ms
2026-12-31T08:40:13.180Z INFO basket: served request 296 in 12 ms
2026-12-31T08:40:13.180Z INFO cart: served request 296 in 12 ms
2026-12-31T08:40:14.180Z INFO basket: served request 295 in 12 ms
2026-12-31T08:40:14.180Z INFO cart: served request 295 in 12 ms
2026-12-31T08:40:15.180Z INFO basket: served request 294 in 12 ms
2026-12-31T08:40:15.180Z INFO cart: served request 294 in 12 ms
2026-12-31T08:40:16.180Z INFO basket: served request 293 in 12 ms
2026-12-31T08:40:16.180Z INFO cart: served request 293 in 12 ms
2026-12-31T08:40:17.180Z INFO basket: served request 292 in 12 ms
2026-12-31T08:40:17.180Z INFO cart: served request 292 in 12 ms
2026-12-31T08:40:18.180Z INFO basket: served request 291 in 12 ms
2026-12-31T08:40:18.180Z INFO cart: served request 291 in 12 ms
2026-12-31T08:40:19.180Z INFO basket: served request 290 in 12 ms
2026-12-31T08:40:19.180Z INFO cart: served request 290 in 12 ms
2026-12-31T08:40:20.180Z INFO basket: served request 289 in 12 ms
2026-12-31T08:40:20.180Z INFO cart: served request 289 in 12 ms
2026-12-31T08:40:21.180Z INFO basket: served request 288 in 12 ms
2026-12-31T08:40:21.180Z INFO cart: served request 288 in 12 ms
2026-12-31T08:40:22.180Z INFO basket: served request 287 in 12 ms
2026-12-31T08:40:22.180Z INFO cart: served request 287 in 12 ms
2026-12-31T08:40:23.180Z INFO basket: served request 286 in 12 ms
2026-12-31T08:40:23.180Z INFO cart: served request 286 in 12 ms
2026-12-31T08:40:24.180Z INFO basket: served request 285 in 12 ms
2026-12-31T08:40:24.180Z INFO cart: served request 285 in 12 ms
2026-12-31T08:40:25.180Z INFO basket: served request 284 in 12 ms
2026-12-31T08:40:25.180Z INFO cart: served request 284 in 12 ms
2026-12-31T08:40:26.180Z INFO basket: served request 283 in 12 ms
2026-12-31T08:40:26.180Z INFO cart: served request 283 in 12 ms
2026-12-31T08:40:27.180Z INFO basket: served request 282 in 12 ms
2026-12-31T08:40:27.180Z INFO cart: served request 282 in 12 ms
2026-12-31T08:40:28.180Z INFO basket: served request 281 in 12 ms
2026-12-31T08:40:28.180Z INFO cart: served request 281 in 12 ms
2026-12-31T08:40:29.180Z INFO basket: served request 280 in 12 ms
2026-12-31T08:40:29.180Z INFO cart: served request 280 in 12 ms
2026-12-31T08:40:30.180Z INFO basket: served request 279 in 12 ms
2026-12-31T08:40:30.180Z INFO cart: served request 279 in 12 ms
2026-12-31T08:40:31.180Z INFO basket: served request 278 in 12 ms
2026-12-31T08:40:31.180Z INFO cart: served request 278 in 12 ms
2026-12-31T08:40:32.180Z INFO basket: served request 277 in 12 ms
2026-12-31T08:40:32.180Z INFO cart: served request 277 in 12 ms
2026-12-31T08:40:33.180Z INFO basket: served request 276 in 12 ms
2026-12-31T08:40:33.180Z INFO cart: served request 276 in 12 ms
2026-12-31T08:40:34.180Z INFO basket: served request 275 in 12 ms
2026-12-31T08:40:34.180Z INFO cart: served request 275 in 12 ms
2026-12-31T08:40:35.180Z INFO basket: served request 274 in 12 ms
2026-12-31T08:40:35.180Z INFO cart: served request 274 in 12 ms
2026-12-31T08:40:36.180Z INFO basket: served request 273 in 12 ms
2026-12-31T08:40:36.180Z INFO cart: served request 273 in 12 ms
2026-12-31T08:40:37.180Z INFO basket: served request 272 in 12 ms
2026-12-31T08:40:37.180Z INFO cart: served request 272 in 12 ms
2026-12-31T08:40:38.180Z INFO basket: served request 271 in 12 ms
2026-12-31T08:40:38.180Z INFO cart: served request 271 in 12 ms
2026-12-31T08:40:39.180Z INFO basket: served request 270 in 12 ms
2026-12-31T08:40:39.180Z INFO cart: served request 270 in 12 ms
2026-12-31T08:40:40.180Z INFO basket: served request 269 in 12 ms
2026-12-31T08:40:40.180Z INFO cart: served request 269 in 12 ms
2026-12-31T08:40:41.180Z INFO basket: served request 268 in 12 ms
2026-12-31T08:40:41.180Z INFO cart: served request 268 in 12 ms
2026-12-31T08:40:42.180Z INFO basket: served request 267 in 12 ms
2026-12-31T08:40:42.180Z INFO cart: served request 267 in 12 ms
2026-12-31T08:40:43.180Z INFO basket: served request 266 in 12 ms
2026-12-31T08:40:43.180Z INFO cart: served request 266 in 12 ms
2026-12-31T08:40:44.180Z INFO basket: served request 265 in 12 ms
2026-12-31T08:40:44.180Z INFO cart: served request 265 in 12 ms
2026-12-31T08:40:45.180Z INFO basket: served request 264 in 12 ms
2026-12-31T08:40:45.180Z INFO cart: served request 264 in 12 ms
2026-12-31T08:40:46.180Z INFO basket: served request 263 in 12 ms
2026-12-31T08:40:46.180Z INFO cart: served request 263 in 12 ms
2026-12-31T08:40:47.180Z INFO basket: served request 262 in 12 ms
2026-12-31T08:40:47.180Z INFO cart: served request 262 in 12 ms
2026-12-31T08:40:48.180Z INFO basket: served request 261 in 12 ms
2026-12-31T08:40:48.180Z INFO cart: served request 261 in 12 ms
2026-12-31T08:40:49.180Z INFO basket: served request 260 in 12 ms
2026-12-31T08:40:49.180Z INFO cart: served request 260 in 12 ms
2026-12-31T08:40:50.180Z INFO basket: served request 259 in 12 ms
2026-12-31T08:40:50.180Z INFO cart: served request 259 in 12 ms
2026-12-31T08:40:51.180Z INFO basket: served request 258 in 12 ms
2026-12-31T08:40:51.180Z INFO cart: served request 258 in 12 ms
2026-12-31T08:40:52.180Z INFO basket: served request 257 in 12 ms
2026-12-31T08:40:52.180Z INFO cart: served request 257 in 12 ms
2026-12-31T08:40:53.180Z INFO basket: served request 256 in 12 ms
2026-12-31T08:40:53.180Z INFO cart: served request 256 in 12 ms
2026-12-31T08:40:54.180Z INFO basket: served request 255 in 12 ms
2026-12-31T08:40:54.180Z INFO cart: served request 255 in 12 ms
2026-12-31T08:40:55.180Z INFO basket: served request 254 in 12 ms
2026-12-31T08:40:55.180Z INFO cart: served request 254 in 12 ms
2026-12-31T08:40:56.180Z INFO basket: served request 253 in 12 ms
2026-12-31T08:40:56.180Z INFO cart: served request 253 in 12 ms
2026-12-31T08:40:57.180Z INFO basket: served request 252 in 12 ms
2026-12-31T08:40:57.180Z INFO cart: served request 252 in 12 ms
2026-12-31T08:40:58.180Z INFO basket: served request 251 in 12 ms
2026-12-31T08:40:58.180Z INFO cart: served request 251 in 12 ms
2026-12-31T08:40:59.180Z INFO basket: served request 250 in 12 ms
2026-12-31T08:40:59.180Z INFO cart: served request 250 in 12 ms
2026-12-31T08:41:00.180Z INFO basket: served request 249 in 12 ms
2026-12-31T08:41:00.180Z INFO cart: served request 249 in 12 ms
2026-12-31T08:41:01.180Z INFO basket: served request 248 in 12 ms
2026-12-31T08:41:01.180Z INFO cart: served request 248 in 12 ms
2026-12-31T08:41:02.180Z INFO basket: served request 247 in 12 ms
2026-12-31T08:41:02.180Z INFO cart: served request 247 in 12 ms
2026-12-31T08:41:03.180Z INFO basket: served request 246 in 12 ms
2026-12-31T08:41:03.180Z INFO cart: served request 246 in 12 ms
2026-12-31T08:41:04.180Z INFO basket: served request 245 in 12 ms
2026-12-31T08:41:04.180Z INFO cart: served request 245 in 12 ms
2026-12-31T08:41:05.180Z INFO basket: served request 244 in 12 ms
2026-12-31T08:41:05.180Z INFO cart: served request 244 in 12 ms
2026-12-31T08:41:06.180Z INFO basket: served request 243 in 12 ms
2026-12-31T08:41:06.180Z INFO cart: served request 243 in 12 ms
2026-12-31T08:41:07.180Z INFO basket: served request 242 in 12 ms
2026-12-31T08:41:07.180Z INFO cart: served request 242 in 12 ms
2026-12-31T08:41:08.180Z INFO basket: served request 241 in 12 ms
2026-12-31T08:41:08.180Z INFO cart: served request 241 in 12 ms
2026-12-31T08:41:09.180Z INFO basket: served request 240 in 12 ms
2026-12-31T08:41:09.180Z INFO cart: served request 240 in 12 ms
2026-12-31T08:41:10.180Z INFO basket: served request 239 in 12 ms
2026-12-31T08:41:10.180Z INFO cart: served request 239 in 12 ms
2026-12-31T08:41:11.180Z INFO basket: served request 238 in 12 ms
2026-12-31T08:41:11.180Z INFO cart: served request 238 in 12 ms
2026-12-31T08:41:12.180Z INFO basket: served request 237 in 12 ms
2026-12-31T08:41:12.180Z INFO cart: served request 237 in 12 ms
2026-12-31T08:41:13.180Z INFO basket: served request 236 in 12 ms
2026-12-31T08:41:13.180Z INFO cart: served request 236 in 12 ms
2026-12-31T08:41:14.180Z INFO basket: served request 235 in 12 ms
2026-12-31T08:41:14.180Z INFO cart: served request 235 in 12 ms
2026-12-31T08:41:15.180Z INFO basket: served request 234 in 12 ms
2026-12-31T08:41:15.180Z INFO cart: served request 234 in 12 ms
2026-12-31T08:41:16.180Z INFO basket: served request 233 in 12 ms
2026-12-31T08:41:16.180Z INFO cart: served request 233 in 12 ms
2026-12-31T08:41:17.180Z INFO basket: served request 232 in 12 ms
2026-12-31T08:41:17.180Z INFO cart: served request 232 in 12 ms
2026-12-31T08:41:18.180Z INFO basket: served request 231 in 12 ms
2026-12-31T08:41:18.180Z INFO cart: served request 231 in 12 ms
2026-12-31T08:41:19.180Z INFO basket: served request 230 in 12 ms
2026-12-31T08:41:19.180Z INFO cart: served request 230 in 12 ms
2026-12-31T08:41:20.180Z INFO basket: served request 229 in 12 ms
2026-12-31T08:41:20.180Z INFO cart: served request 229 in 12 ms
2026-12-31T08:41:21.180Z INFO basket: served request 228 in 12 ms
2026-12-31T08:41:21.180Z INFO cart: served request 228 in 12 ms
2026-12-31T08:41:22.180Z INFO basket: served request 227 in 12 ms
2026-12-31T08:41:22.180Z INFO cart: served request 227 in 12 ms
2026-12-31T08:41:23.180Z INFO basket: served request 226 in 12 ms
2026-12-31T08:41:23.180Z INFO cart: served request 226 in 12 ms
2026-12-31T08:41:24.180Z INFO basket: served request 225 in 12 ms
2026-12-31T08:41:24.180Z INFO cart: served request 225 in 12 ms
2026-12-31T08:41:25.180Z INFO basket: served request 224 in 12 ms
2026-12-31T08:41:25.180Z INFO cart: served request 224 in 12 ms
2026-12-31T08:41:26.180Z INFO basket: served request 223 in 12 ms
2026-12-31T08:41:26.180Z INFO cart: served request 223 in 12 ms
2026-12-31T08:41:27.180Z INFO basket: served request 222 in 12 ms
2026-12-31T08:41:27.180Z INFO cart: served request 222 in 12 ms
2026-12-31T08:41:28.180Z INFO basket: served request 221 in 12 ms
2026-12-31T08:41:28.180Z INFO cart: served request 221 in 12 ms
2026-12-31T08:41:29.180Z INFO basket: served request 220 in 12 ms
2026-12-31T08:41:29.180Z INFO cart: served request 220 in 12 ms
2026-12-31T08:41:30.180Z INFO basket: served request 219 in 12 ms
2026-12-31T08:41:30.180Z INFO cart: served request 219 in 12 ms
2026-12-31T08:41:31.180Z INFO basket: served request 218 in 12 ms
2026-12-31T08:41:31.180Z INFO cart: served request 218 in 12 ms
2026-12-31T08:41:32.180Z INFO basket: served request 217 in 12 ms
2026-12-31T08:41:32.180Z INFO cart: served request 217 in 12 ms
2026-12-31T08:41:33.180Z INFO basket: served request 216 in 12 ms
2026-12-31T08:41:33.180Z INFO cart: served request 216 in 12 ms
2026-12-31T08:41:34.180Z INFO basket: served request 215 in 12 ms
2026-12-31T08:41:34.180Z INFO cart: served request 215 in 12 ms
2026-12-31T08:41:35.180Z INFO basket: served request 214 in 12 ms
2026-12-31T08:41:35.180Z INFO cart: served request 214 in 12 ms
2026-12-31T08:41:36.180Z INFO basket: served request 213 in 12 ms
2026-12-31T08:41:36.180Z INFO cart: served request 213 in 12 ms
2026-12-31T08:41:37.180Z INFO basket: served request 212 in 12 ms
2026-12-31T08:41:37.180Z INFO cart: served request 212 in 12 ms
2026-12-31T08:41:38.180Z INFO basket: served request 211 in 12 ms
2026-12-31T08:41:38.180Z INFO cart: served request 211 in 12 ms
2026-12-31T08:41:39.180Z INFO basket: served request 210 in 12 ms
2026-12-31T08:41:39.180Z INFO cart: served request 210 in 12 ms
2026-12-31T08:41:40.180Z INFO basket: served request 209 in 12 ms
2026-12-31T08:41:40.180Z INFO cart: served request 209 in 12 ms
2026-12-31T08:41:41.180Z INFO basket: served request 208 in 12 ms
2026-12-31T08:41:41.180Z INFO cart: served request 208 in 12 ms
2026-12-31T08:41:42.180Z INFO basket: served request 207 in 12 ms
2026-12-31T08:41:42.180Z INFO cart: served request 207 in 12 ms
2026-12-31T08:41:43.180Z INFO basket: served request 206 in 12 ms
2026-12-31T08:41:43.180Z INFO cart: served request 206 in 12 ms
2026-12-31T08:41:44.180Z INFO basket: served request 205 in 12 ms
2026-12-31T08:41:44.180Z INFO cart: served request 205 in 12 ms
2026-12-31T08:41:45.180Z INFO basket: served request 204 in 12 ms
2026-12-31T08:41:45.180Z INFO cart: served request 204 in 12 ms
2026-12-31T08:41:46.180Z INFO basket: served request 203 in 12 ms
2026-12-31T08:41:46.180Z INFO cart: served request 203 in 12 ms
2026-12-31T08:41:47.180Z INFO basket: served request 202 in 12 ms
2026-12-31T08:41:47.180Z INFO cart: served request 202 in 12 ms
2026-12-31T08:41:48.180Z INFO basket: served request 201 in 12 ms
2026-12-31T08:41:48.180Z INFO cart: served request 201 in 12 ms
2026-12-31T08:41:49.180Z INFO basket: served request 200 in 12 ms
2026-12-31T08:41:49.180Z INFO cart: served request 200 in 12 ms
2026-12-31T08:41:50.180Z INFO basket: served request 199 in 12 ms
2026-12-31T08:41:50.180Z INFO cart: served request 199 in 12 ms
2026-12-31T08:41:51.180Z INFO basket: served request 198 in 12 ms
2026-12-31T08:41:51.180Z INFO cart: served request 198 in 12 ms
2026-12-31T08:41:52.180Z INFO basket: served request 197 in 12 ms
2026-12-31T08:41:52.180Z INFO cart: served request 197 in 12 ms
2026-12-31T08:41:53.180Z INFO basket: served request 196 in 12 ms
2026-12-31T08:41:53.180Z INFO cart: served request 196 in 12 ms
2026-12-31T08:41:54.180Z INFO basket: served request 195 in 12 ms
2026-12-31T08:41:54.180Z INFO cart: served request 195 in 12 ms
2026-12-31T08:41:55.180Z INFO basket: served request 194 in 12 ms
2026-12-31T08:41:55.180Z INFO cart: served request 194 in 12 ms
2026-12-31T08:41:56.180Z INFO basket: served request 193 in 12 ms
2026-12-31T08:41:56.180Z INFO cart: served request 193 in 12 ms
2026-12-31T08:41:57.180Z INFO basket: served request 192 in 12 ms
2026-12-31T08:41:57.180Z INFO cart: served request 192 in 12 ms
2026-12-31T08:41:58.180Z INFO basket: served request 191 in 12 ms
2026-12-31T08:41:58.180Z INFO cart: served request 191 in 12 ms
2026-12-31T08:41:59.180Z INFO basket: served request 190 in 12 ms
2026-12-31T08:41:59.180Z INFO cart: served request 190 in 12 ms
2026-12-31T08:42:00.180Z INFO basket: served request 189 in 12 ms
2026-12-31T08:42:00.180Z INFO cart: served request 189 in 12 ms
2026-12-31T08:42:01.180Z INFO basket: served request 188 in 12 ms
2026-12-31T08:42:01.180Z INFO cart: served request 188 in 12 ms
2026-12-31T08:42:02.180Z INFO basket: served request 187 in 12 ms
2026-12-31T08:42:02.180Z INFO cart: served request 187 in 12 ms
2026-12-31T08:42:03.180Z INFO basket: served request 186 in 12 ms
2026-12-31T08:42:03.180Z INFO cart: served request 186 in 12 ms
2026-12-31T08:42:04.180Z INFO basket: served request 185 in 12 ms
2026-12-31T08:42:04.180Z INFO cart: served request 185 in 12 ms
2026-12-31T08:42:05.180Z INFO basket: served request 184 in 12 ms
2026-12-31T08:42:05.180Z INFO cart: served request 184 in 12 ms
2026-12-31T08:42:06.180Z INFO basket: served request 183 in 12 ms
2026-12-31T08:42:06.180Z INFO cart: served request 183 in 12 ms
2026-12-31T08:42:07.180Z INFO basket: served request 182 in 12 ms
2026-12-31T08:42:07.180Z INFO cart: served request 182 in 12 ms
2026-12-31T08:42:08.180Z INFO basket: served request 181 in 12 ms
2026-12-31T08:42:08.180Z INFO cart: served request 181 in 12 ms
2026-12-31T08:42:09.180Z INFO basket: served request 180 in 12 ms
2026-12-31T08:42:09.180Z INFO cart: served request 180 in 12 ms
2026-12-31T08:42:10.180Z INFO basket: served request 179 in 12 ms
2026-12-31T08:42:10.180Z INFO cart: served request 179 in 12 ms
2026-12-31T08:42:11.180Z INFO basket: served request 178 in 12 ms
2026-12-31T08:42:11.180Z INFO cart: served request 178 in 12 ms
2026-12-31T08:42:12.180Z INFO basket: served request 177 in 12 ms
2026-12-31T08:42:12.180Z INFO cart: served request 177 in 12 ms
2026-12-31T08:42:13.180Z INFO basket: served request 176 in 12 ms
2026-12-31T08:42:13.180Z INFO cart: served request 176 in 12 ms
2026-12-31T08:42:14.180Z INFO basket: served request 175 in 12 ms
2026-12-31T08:42:14.180Z INFO cart: served request 175 in 12 ms
2026-12-31T08:42:15.180Z INFO basket: served request 174 in 12 ms
2026-12-31T08:42:15.180Z INFO cart: served request 174 in 12 ms
2026-12-31T08:42:16.180Z INFO basket: served request 173 in 12 ms
2026-12-31T08:42:16.180Z INFO cart: served request 173 in 12 ms
2026-12-31T08:42:17.180Z INFO basket: served request 172 in 12 ms
2026-12-31T08:42:17.180Z INFO cart: served request 172 in 12 ms
2026-12-31T08:42:18.180Z INFO basket: served request 171 in 12 ms
2026-12-31T08:42:18.180Z INFO cart: served request 171 in 12 ms
2026-12-31T08:42:19.180Z INFO basket: served request 170 in 12 ms
2026-12-31T08:42:19.180Z INFO cart: served request 170 in 12 ms
2026-12-31T08:42:20.180Z INFO basket: served request 169 in 12 ms
2026-12-31T08:42:20.180Z INFO cart: served request 169 in 12 ms
2026-12-31T08:42:21.180Z INFO basket: served request 168 in 12 ms
2026-12-31T08:42:21.180Z INFO cart: served request 168 in 12 ms
2026-12-31T08:42:22.180Z INFO basket: served request 167 in 12 ms
2026-12-31T08:42:22.180Z INFO cart: served request 167 in 12 ms
2026-12-31T08:42:23.180Z INFO basket: served request 166 in 12 ms
2026-12-31T08:42:23.180Z INFO cart: served request 166 in 12 ms
2026-12-31T08:42:24.180Z INFO basket: served request 165 in 12 ms
2026-12-31T08:42:24.180Z INFO cart: served request 165 in 12 ms
2026-12-31T08:42:25.180Z INFO basket: served request 164 in 12 ms
2026-12-31T08:42:25.180Z INFO cart: served request 164 in 12 ms
2026-12-31T08:42:26.180Z INFO basket: served request 163 in 12 ms
2026-12-31T08:42:26.180Z INFO cart: served request 163 in 12 ms
2026-12-31T08:42:27.180Z INFO basket: served request 162 in 12 ms
2026-12-31T08:42:27.180Z INFO cart: served request 162 in 12 ms
2026-12-31T08:42:28.180Z INFO basket: served request 161 in 12 ms
2026-12-31T08:42:28.180Z INFO cart: served request 161 in 12 ms
2026-12-31T08:42:29.180Z INFO basket: served request 160 in 12 ms
2026-12-31T08:42:29.180Z INFO cart: served request 160 in 12 ms
2026-12-31T08:42:30.180Z INFO basket: served request 159 in 12 ms
2026-12-31T08:42:30.180Z INFO cart: served request 159 in 12 ms
2026-12-31T08:42:31.180Z INFO basket: served request 158 in 12 ms
2026-12-31T08:42:31.180Z INFO cart: served request 158 in 12 ms
2026-12-31T08:42:32.180Z INFO basket: served request 157 in 12 ms
2026-12-31T08:42:32.180Z INFO cart: served request 157 in 12 ms
2026-12-31T08:42:33.180Z INFO basket: served request 156 in 12 ms
2026-12-31T08:42:33.180Z INFO cart: served request 156 in 12 ms
2026-12-31T08:42:34.180Z INFO basket: served request 155 in 12 ms
2026-12-31T08:42:34.180Z INFO cart: served request 155 in 12 ms
2026-12-31T08:42:35.180Z INFO basket: served request 154 in 12 ms
2026-12-31T08:42:35.180Z INFO cart: served request 154 in 12 ms
2026-12-31T08:42:36.180Z INFO basket: served request 153 in 12 ms
2026-12-31T08:42:36.180Z INFO cart: served request 153 in 12 ms
2026-12-31T08:42:37.180Z INFO basket: served request 152 in 12 ms
2026-12-31T08:42:37.180Z INFO cart: served request 152 in 12 ms
2026-12-31T08:42:38.180Z INFO basket: served request 151 in 12 ms
2026-12-31T08:42:38.180Z INFO cart: served request 151 in 12 ms
2026-12-31T08:42:39.180Z INFO basket: served request 150 in 12 ms
2026-12-31T08:42:39.180Z INFO cart: served request 150 in 12 ms
2026-12-31T08:42:40.180Z INFO basket: served request 149 in 12 ms
2026-12-31T08:42:40.180Z INFO cart: served request 149 in 12 ms
2026-12-31T08:42:41.180Z INFO basket: served request 148 in 12 ms
2026-12-31T08:42:41.180Z INFO cart: served request 148 in 12 ms
2026-12-31T08:42:42.180Z INFO basket: served request 147 in 12 ms
2026-12-31T08:42:42.180Z INFO cart: served request 147 in 12 ms
2026-12-31T08:42:43.180Z INFO basket: served request 146 in 12 ms
2026-12-31T08:42:43.180Z INFO cart: served request 146 in 12 ms
2026-12-31T08:42:44.180Z INFO basket: served request 145 in 12 ms
2026-12-31T08:42:44.180Z INFO cart: served request 145 in 12 ms
2026-12-31T08:42:45.180Z INFO basket: served request 144 in 12 ms
2026-12-31T08:42:45.180Z INFO cart: served request 144 in 12 ms
2026-12-31T08:42:46.180Z INFO basket: served request 143 in 12 ms
2026-12-31T08:42:46.180Z INFO cart: served request 143 in 12 ms
2026-12-31T08:42:47.180Z INFO basket: served request 142 in 12 ms
2026-12-31T08:42:47.180Z INFO cart: served request 142 in 12 ms
2026-12-31T08:42:48.180Z INFO basket: served request 141 in 12 ms
2026-12-31T08:42:48.180Z INFO cart: served request 141 in 12 ms
2026-12-31T08:42:49.180Z INFO basket: served request 140 in 12 ms
2026-12-31T08:42:49.180Z INFO cart: served request 140 in 12 ms
2026-12-31T08:42:50.180Z INFO basket: served request 139 in 12 ms
2026-12-31T08:42:50.180Z INFO cart: served request 139 in 12 ms
2026-12-31T08:42:51.180Z INFO basket: served request 138 in 12 ms
2026-12-31T08:42:51.180Z INFO cart: served request 138 in 12 ms
2026-12-31T08:42:52.180Z INFO basket: served request 137 in 12 ms
2026-12-31T08:42:52.180Z INFO cart: served request 137 in 12 ms
2026-12-31T08:42:53.180Z INFO basket: served request 136 in 12 ms
2026-12-31T08:42:53.180Z INFO cart: served request 136 in 12 ms
2026-12-31T08:42:54.180Z INFO basket: served request 135 in 12 ms
2026-12-31T08:42:54.180Z INFO cart: served request 135 in 12 ms
2026-12-31T08:42:55.180Z INFO basket: served request 134 in 12 ms
2026-12-31T08:42:55.180Z INFO cart: served request 134 in 12 ms
2026-12-31T08:42:56.180Z INFO basket: served request 133 in 12 ms
2026-12-31T08:42:56.180Z INFO cart: served request 133 in 12 ms
2026-12-31T08:42:57.180Z INFO basket: served request 132 in 12 ms
2026-12-31T08:42:57.180Z INFO cart: served request 132 in 12 ms
2026-12-31T08:42:58.180Z INFO basket: served request 131 in 12 ms
2026-12-31T08:42:58.180Z INFO cart: served request 131 in 12 ms
2026-12-31T08:42:59.180Z INFO basket: served request 130 in 12 ms
2026-12-31T08:42:59.180Z INFO cart: served request 130 in 12 ms
2026-12-31T08:43:00.180Z INFO basket: served request 129 in 12 ms
2026-12-31T08:43:00.180Z INFO cart: served request 129 in 12 ms
2026-12-31T08:43:01.180Z INFO basket: served request 128 in 12 ms
2026-12-31T08:43:01.180Z INFO cart: served request 128 in 12 ms
2026-12-31T08:43:02.180Z INFO basket: served request 127 in 12 ms
2026-12-31T08:43:02.180Z INFO cart: served request 127 in 12 ms
2026-12-31T08:43:03.180Z INFO basket: served request 126 in 12 ms
2026-12-31T08:43:03.180Z INFO cart: served request 126 in 12 ms
2026-12-31T08:43:04.180Z INFO basket: served request 125 in 12 ms
2026-12-31T08:43:04.180Z INFO cart: served request 125 in 12 ms
2026-12-31T08:43:05.180Z INFO basket: served request 124 in 12 ms
2026-12-31T08:43:05.180Z INFO cart: served request 124 in 12 ms
2026-12-31T08:43:06.180Z INFO basket: served request 123 in 12 ms
2026-12-31T08:43:06.180Z INFO cart: served request 123 in 12 ms
2026-12-31T08:43:07.180Z INFO basket: served request 122 in 12 ms
2026-12-31T08:43:07.180Z INFO cart: served request 122 in 12 ms
2026-12-31T08:43:08.180Z INFO basket: served request 121 in 12 ms
2026-12-31T08:43:08.180Z INFO cart: served request 121 in 12 ms
2026-12-31T08:43:09.180Z INFO basket: served request 120 in 12 ms
2026-12-31T08:43:09.180Z INFO cart: served request 120 in 12 ms
2026-12-31T08:43:10.180Z INFO basket: served request 119 in 12 ms
2026-12-31T08:43:10.180Z INFO cart: served request 119 in 12 ms
2026-12-31T08:43:11.180Z INFO basket: served request 118 in 12 ms
2026-12-31T08:43:11.180Z INFO cart: served request 118 in 12 ms
2026-12-31T08:43:12.180Z INFO basket: served request 117 in 12 ms
2026-12-31T08:43:12.180Z INFO cart: served request 117 in 12 ms
2026-12-31T08:43:13.180Z INFO basket: served request 116 in 12 ms
2026-12-31T08:43:13.180Z INFO cart: served request 116 in 12 ms
2026-12-31T08:43:14.180Z INFO basket: served request 115 in 12 ms
2026-12-31T08:43:14.180Z INFO cart: served request 115 in 12 ms
2026-12-31T08:43:15.180Z INFO basket: served request 114 in 12 ms
2026-12-31T08:43:15.180Z INFO cart: served request 114 in 12 ms
2026-12-31T08:43:16.180Z INFO basket: served request 113 in 12 ms
2026-12-31T08:43:16.180Z INFO cart: served request 113 in 12 ms
2026-12-31T08:43:17.180Z INFO basket: served request 112 in 12 ms
2026-12-31T08:43:17.180Z INFO cart: served request 112 in 12 ms
2026-12-31T08:43:18.180Z INFO basket: served request 111 in 12 ms
2026-12-31T08:43:18.180Z INFO cart: served request 111 in 12 ms
2026-12-31T08:43:19.180Z INFO basket: served request 110 in 12 ms
2026-12-31T08:43:19.180Z INFO cart: served request 110 in 12 ms
2026-12-31T08:43:20.180Z INFO basket: served request 109 in 12 ms
2026-12-31T08:43:20.180Z INFO cart: served request 109 in 12 ms
2026-12-31T08:43:21.180Z INFO basket: served request 108 in 12 ms
2026-12-31T08:43:21.180Z INFO cart: served request 108 in 12 ms
2026-12-31T08:43:22.180Z INFO basket: served request 107 in 12 ms
2026-12-31T08:43:22.180Z INFO cart: served request 107 in 12 ms
2026-12-31T08:43:23.180Z INFO basket: served request 106 in 12 ms
2026-12-31T08:43:23.180Z INFO cart: served request 106 in 12 ms
2026-12-31T08:43:24.180Z INFO basket: served request 105 in 12 ms
2026-12-31T08:43:24.180Z INFO cart: served request 105 in 12 ms
2026-12-31T08:43:25.180Z INFO basket: served request 104 in 12 ms
2026-12-31T08:43:25.180Z INFO cart: served request 104 in 12 ms
2026-12-31T08:43:26.180Z INFO basket: served request 103 in 12 ms
2026-12-31T08:43:26.180Z INFO cart: served request 103 in 12 ms
2026-12-31T08:43:27.180Z INFO basket: served request 102 in 12 ms
2026-12-31T08:43:27.180Z INFO cart: served request 102 in 12 ms
2026-12-31T08:43:28.180Z INFO basket: served request 101 in 12 ms
2026-12-31T08:43:28.180Z INFO cart: served request 101 in 12 ms
2026-12-31T08:43:29.180Z INFO basket: served request 100 in 12 ms
2026-12-31T08:43:29.180Z INFO cart: served request 100 in 12 ms
2026-12-31T08:43:30.180Z INFO basket: served request 99 in 12 ms
2026-12-31T08:43:30.180Z INFO cart: served request 99 in 12 ms
2026-12-31T08:43:31.180Z INFO basket: served request 98 in 12 ms
2026-12-31T08:43:31.180Z INFO cart: served request 98 in 12 ms
2026-12-31T08:43:32.180Z INFO basket: served request 97 in 12 ms
2026-12-31T08:43:32.180Z INFO cart: served request 97 in 12 ms
2026-12-31T08:43:33.180Z INFO basket: served request 96 in 12 ms
2026-12-31T08:43:33.180Z INFO cart: served request 96 in 12 ms
2026-12-31T08:43:34.180Z INFO basket: served request 95 in 12 ms
2026-12-31T08:43:34.180Z INFO cart: served request 95 in 12 ms
2026-12-31T08:43:35.180Z INFO basket: served request 94 in 12 ms
2026-12-31T08:43:35.180Z INFO cart: served request 94 in 12 ms
2026-12-31T08:43:36.180Z INFO basket: served request 93 in 12 ms
2026-12-31T08:43:36.180Z INFO cart: served request 93 in 12 ms
2026-12-31T08:43:37.180Z INFO basket: served request 92 in 12 ms
2026-12-31T08:43:37.180Z INFO cart: served request 92 in 12 ms
2026-12-31T08:43:38.180Z INFO basket: served request 91 in 12 ms
2026-12-31T08:43:38.180Z INFO cart: served request 91 in 12 ms
2026-12-31T08:43:39.180Z INFO basket: served request 90 in 12 ms
2026-12-31T08:43:39.180Z INFO cart: served request 90 in 12 ms
2026-12-31T08:43:40.180Z INFO basket: served request 89 in 12 ms
2026-12-31T08:43:40.180Z INFO cart: served request 89 in 12 ms
2026-12-31T08:43:41.180Z INFO basket: served request 88 in 12 ms
2026-12-31T08:43:41.180Z INFO cart: served request 88 in 12 ms
2026-12-31T08:43:42.180Z INFO basket: served request 87 in 12 ms
2026-12-31T08:43:42.180Z INFO cart: served request 87 in 12 ms
2026-12-31T08:43:43.180Z INFO basket: served request 86 in 12 ms
2026-12-31T08:43:43.180Z INFO cart: served request 86 in 12 ms
2026-12-31T08:43:44.180Z INFO basket: served request 85 in 12 ms
2026-12-31T08:43:44.180Z INFO cart: served request 85 in 12 ms
2026-12-31T08:43:45.180Z INFO basket: served request 84 in 12 ms
2026-12-31T08:43:45.180Z INFO cart: served request 84 in 12 ms
2026-12-31T08:43:46.180Z INFO basket: served request 83 in 12 ms
2026-12-31T08:43:46.180Z INFO cart: served request 83 in 12 ms
2026-12-31T08:43:47.180Z INFO basket: served request 82 in 12 ms
2026-12-31T08:43:47.180Z INFO cart: served request 82 in 12 ms
2026-12-31T08:43:48.180Z INFO basket: served request 81 in 12 ms
2026-12-31T08:43:48.180Z INFO cart: served request 81 in 12 ms
2026-12-31T08:43:49.180Z INFO basket: served request 80 in 12 ms
2026-12-31T08:43:49.180Z INFO cart: served request 80 in 12 ms
2026-12-31T08:43:50.180Z INFO basket: served request 79 in 12 ms
2026-12-31T08:43:50.180Z INFO cart: served request 79 in 12 ms
2026-12-31T08:43:51.180Z INFO basket: served request 78 in 12 ms
2026-12-31T08:43:51.180Z INFO cart: served request 78 in 12 ms
2026-12-31T08:43:52.180Z INFO basket: served request 77 in 12 ms
2026-12-31T08:43:52.180Z INFO cart: served request 77 in 12 ms
2026-12-31T08:43:53.180Z INFO basket: served request 76 in 12 ms
2026-12-31T08:43:53.180Z INFO cart: served request 76 in 12 ms
2026-12-31T08:43:54.180Z INFO basket: served request 75 in 12 ms
2026-12-31T08:43:54.180Z INFO cart: served request 75 in 12 ms
2026-12-31T08:43:55.180Z INFO basket: served request 74 in 12 ms
2026-12-31T08:43:55.180Z INFO cart: served request 74 in 12 ms
2026-12-31T08:43:56.180Z INFO basket: served request 73 in 12 ms
2026-12-31T08:43:56.180Z INFO cart: served request 73 in 12 ms
2026-12-31T08:43:57.180Z INFO basket: served request 72 in 12 ms
2026-12-31T08:43:57.180Z INFO cart: served request 72 in 12 ms
2026-12-31T08:43:58.180Z INFO basket: served request 71 in 12 ms
2026-12-31T08:43:58.180Z INFO cart: served request 71 in 12 ms
2026-12-31T08:43:59.180Z INFO basket: served request 70 in 12 ms
2026-12-31T08:43:59.180Z INFO cart: served request 70 in 12 ms
2026-12-31T08:44:00.180Z INFO basket: served request 69 in 12 ms
2026-12-31T08:44:00.180Z INFO cart: served request 69 in 12 ms
2026-12-31T08:44:01.180Z INFO basket: served request 68 in 12 ms
2026-12-31T08:44:01.180Z INFO cart: served request 68 in 12 ms
2026-12-31T08:44:02.180Z INFO basket: served request 67 in 12 ms
2026-12-31T08:44:02.180Z INFO cart: served request 67 in 12 ms
2026-12-31T08:44:03.180Z INFO basket: served request 66 in 12 ms
2026-12-31T08:44:03.180Z INFO cart: served request 66 in 12 ms
2026-12-31T08:44:04.180Z INFO basket: served request 65 in 12 ms
2026-12-31T08:44:04.180Z INFO cart: served request 65 in 12 ms
2026-12-31T08:44:05.180Z INFO basket: served request 64 in 12 ms
2026-12-31T08:44:05.180Z INFO cart: served request 64 in 12 ms
2026-12-31T08:44:06.180Z INFO basket: served request 63 in 12 ms
2026-12-31T08:44:06.180Z INFO cart: served request 63 in 12 ms
2026-12-31T08:44:07.180Z INFO basket: served request 62 in 12 ms
2026-12-31T08:44:07.180Z INFO cart: served request 62 in 12 ms
2026-12-31T08:44:08.180Z INFO basket: served request 61 in 12 ms
2026-12-31T08:44:08.180Z INFO cart: served request 61 in 12 ms
2026-12-31T08:44:09.180Z INFO basket: served request 60 in 12 ms
2026-12-31T08:44:09.180Z INFO cart: served request 60 in 12 ms
2026-12-31T08:44:10.180Z INFO basket: served request 59 in 12 ms
2026-12-31T08:44:10.180Z INFO cart: served request 59 in 12 ms
2026-12-31T08:44:10.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:10.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:11.180Z INFO basket: served request 58 in 12 ms
2026-12-31T08:44:11.180Z INFO cart: served request 58 in 12 ms
2026-12-31T08:44:11.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:11.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:12.180Z INFO basket: served request 57 in 12 ms
2026-12-31T08:44:12.180Z INFO cart: served request 57 in 12 ms
2026-12-31T08:44:12.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:12.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:13.180Z INFO basket: served request 56 in 12 ms
2026-12-31T08:44:13.180Z INFO cart: served request 56 in 12 ms
2026-12-31T08:44:13.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:13.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:14.180Z INFO basket: served request 55 in 12 ms
2026-12-31T08:44:14.180Z INFO cart: served request 55 in 12 ms
2026-12-31T08:44:14.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:14.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:15.180Z INFO basket: served request 54 in 12 ms
2026-12-31T08:44:15.180Z INFO cart: served request 54 in 12 ms
2026-12-31T08:44:15.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:15.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:16.180Z INFO basket: served request 53 in 12 ms
2026-12-31T08:44:16.180Z INFO cart: served request 53 in 12 ms
2026-12-31T08:44:16.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:16.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:17.180Z INFO basket: served request 52 in 12 ms
2026-12-31T08:44:17.180Z INFO cart: served request 52 in 12 ms
2026-12-31T08:44:17.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:17.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:18.180Z INFO basket: served request 51 in 12 ms
2026-12-31T08:44:18.180Z INFO cart: served request 51 in 12 ms
2026-12-31T08:44:18.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:18.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:19.180Z INFO basket: served request 50 in 12 ms
2026-12-31T08:44:19.180Z INFO cart: served request 50 in 12 ms
2026-12-31T08:44:19.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:19.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:20.180Z INFO basket: served request 49 in 12 ms
2026-12-31T08:44:20.180Z INFO cart: served request 49 in 12 ms
2026-12-31T08:44:20.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:20.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:21.180Z INFO basket: served request 48 in 12 ms
2026-12-31T08:44:21.180Z INFO cart: served request 48 in 12 ms
2026-12-31T08:44:21.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:21.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:22.180Z INFO basket: served request 47 in 12 ms
2026-12-31T08:44:22.180Z INFO cart: served request 47 in 12 ms
2026-12-31T08:44:22.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:22.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:23.180Z INFO basket: served request 46 in 12 ms
2026-12-31T08:44:23.180Z INFO cart: served request 46 in 12 ms
2026-12-31T08:44:23.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:23.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:24.180Z INFO basket: served request 45 in 12 ms
2026-12-31T08:44:24.180Z INFO cart: served request 45 in 12 ms
2026-12-31T08:44:24.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:24.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:25.180Z INFO basket: served request 44 in 12 ms
2026-12-31T08:44:25.180Z INFO cart: served request 44 in 12 ms
2026-12-31T08:44:25.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:25.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:26.180Z INFO basket: served request 43 in 12 ms
2026-12-31T08:44:26.180Z INFO cart: served request 43 in 12 ms
2026-12-31T08:44:26.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:26.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:27.180Z INFO basket: served request 42 in 12 ms
2026-12-31T08:44:27.180Z INFO cart: served request 42 in 12 ms
2026-12-31T08:44:27.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:27.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:28.180Z INFO basket: served request 41 in 12 ms
2026-12-31T08:44:28.180Z INFO cart: served request 41 in 12 ms
2026-12-31T08:44:28.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:28.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:29.180Z INFO basket: served request 40 in 12 ms
2026-12-31T08:44:29.180Z INFO cart: served request 40 in 12 ms
2026-12-31T08:44:29.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:29.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:30.180Z INFO basket: served request 39 in 12 ms
2026-12-31T08:44:30.180Z INFO cart: served request 39 in 12 ms
2026-12-31T08:44:30.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:30.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:31.180Z INFO basket: served request 38 in 12 ms
2026-12-31T08:44:31.180Z INFO cart: served request 38 in 12 ms
2026-12-31T08:44:31.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:31.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:32.180Z INFO basket: served request 37 in 12 ms
2026-12-31T08:44:32.180Z INFO cart: served request 37 in 12 ms
2026-12-31T08:44:32.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:32.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:33.180Z INFO basket: served request 36 in 12 ms
2026-12-31T08:44:33.180Z INFO cart: served request 36 in 12 ms
2026-12-31T08:44:33.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:33.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:34.180Z INFO basket: served request 35 in 12 ms
2026-12-31T08:44:34.180Z INFO cart: served request 35 in 12 ms
2026-12-31T08:44:34.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:34.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:35.180Z INFO basket: served request 34 in 12 ms
2026-12-31T08:44:35.180Z INFO cart: served request 34 in 12 ms
2026-12-31T08:44:35.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:35.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:36.180Z INFO basket: served request 33 in 12 ms
2026-12-31T08:44:36.180Z INFO cart: served request 33 in 12 ms
2026-12-31T08:44:36.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:36.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:37.180Z INFO basket: served request 32 in 12 ms
2026-12-31T08:44:37.180Z INFO cart: served request 32 in 12 ms
2026-12-31T08:44:37.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:37.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:38.180Z INFO basket: served request 31 in 12 ms
2026-12-31T08:44:38.180Z INFO cart: served request 31 in 12 ms
2026-12-31T08:44:38.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:38.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:39.180Z INFO basket: served request 30 in 12 ms
2026-12-31T08:44:39.180Z INFO cart: served request 30 in 12 ms
2026-12-31T08:44:39.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:39.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:40.180Z INFO basket: served request 29 in 12 ms
2026-12-31T08:44:40.180Z INFO cart: served request 29 in 12 ms
2026-12-31T08:44:40.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:40.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:41.180Z INFO basket: served request 28 in 12 ms
2026-12-31T08:44:41.180Z INFO cart: served request 28 in 12 ms
2026-12-31T08:44:41.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:41.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:42.180Z INFO basket: served request 27 in 12 ms
2026-12-31T08:44:42.180Z INFO cart: served request 27 in 12 ms
2026-12-31T08:44:42.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:42.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:43.180Z INFO basket: served request 26 in 12 ms
2026-12-31T08:44:43.180Z INFO cart: served request 26 in 12 ms
2026-12-31T08:44:43.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:43.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:44.180Z INFO basket: served request 25 in 12 ms
2026-12-31T08:44:44.180Z INFO cart: served request 25 in 12 ms
2026-12-31T08:44:44.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:44.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:45.180Z INFO basket: served request 24 in 12 ms
2026-12-31T08:44:45.180Z INFO cart: served request 24 in 12 ms
2026-12-31T08:44:45.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:45.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:46.180Z INFO basket: served request 23 in 12 ms
2026-12-31T08:44:46.180Z INFO cart: served request 23 in 12 ms
2026-12-31T08:44:46.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:46.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:47.180Z INFO basket: served request 22 in 12 ms
2026-12-31T08:44:47.180Z INFO cart: served request 22 in 12 ms
2026-12-31T08:44:47.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:47.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:48.180Z INFO basket: served request 21 in 12 ms
2026-12-31T08:44:48.180Z INFO cart: served request 21 in 12 ms
2026-12-31T08:44:48.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:48.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:49.180Z INFO basket: served request 20 in 12 ms
2026-12-31T08:44:49.180Z INFO cart: served request 20 in 12 ms
2026-12-31T08:44:49.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:49.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:50.180Z INFO basket: served request 19 in 12 ms
2026-12-31T08:44:50.180Z INFO cart: served request 19 in 12 ms
2026-12-31T08:44:50.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:50.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:51.180Z INFO basket: served request 18 in 12 ms
2026-12-31T08:44:51.180Z INFO cart: served request 18 in 12 ms
2026-12-31T08:44:51.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:51.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:52.180Z INFO basket: served request 17 in 12 ms
2026-12-31T08:44:52.180Z INFO cart: served request 17 in 12 ms
2026-12-31T08:44:52.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:52.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:53.180Z INFO basket: served request 16 in 12 ms
2026-12-31T08:44:53.180Z INFO cart: served request 16 in 12 ms
2026-12-31T08:44:53.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:53.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:54.180Z INFO basket: served request 15 in 12 ms
2026-12-31T08:44:54.180Z INFO cart: served request 15 in 12 ms
2026-12-31T08:44:54.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:54.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:55.180Z INFO basket: served request 14 in 12 ms
2026-12-31T08:44:55.180Z INFO cart: served request 14 in 12 ms
2026-12-31T08:44:55.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:55.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:56.180Z INFO basket: served request 13 in 12 ms
2026-12-31T08:44:56.180Z INFO cart: served request 13 in 12 ms
2026-12-31T08:44:56.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:56.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:57.180Z INFO basket: served request 12 in 12 ms
2026-12-31T08:44:57.180Z INFO cart: served request 12 in 12 ms
2026-12-31T08:44:57.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:57.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:58.180Z INFO basket: served request 11 in 12 ms
2026-12-31T08:44:58.180Z INFO cart: served request 11 in 12 ms
2026-12-31T08:44:58.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:58.180Z ERROR cart: cannot reach redis
2026-12-31T08:44:59.180Z INFO basket: served request 10 in 12 ms
2026-12-31T08:44:59.180Z INFO cart: served request 10 in 12 ms
2026-12-31T08:44:59.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:44:59.180Z ERROR cart: cannot reach redis
2026-12-31T08:45:00.180Z INFO basket: served request 9 in 12 ms
2026-12-31T08:45:00.180Z INFO cart: served request 9 in 12 ms
2026-12-31T08:45:00.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:45:00.180Z ERROR cart: cannot reach redis
2026-12-31T08:45:01.180Z INFO basket: served request 8 in 12 ms
2026-12-31T08:45:01.180Z INFO cart: served request 8 in 12 ms
2026-12-31T08:45:01.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:45:01.180Z ERROR cart: cannot reach redis
2026-12-31T08:45:02.180Z INFO basket: served request 7 in 12 ms
2026-12-31T08:45:02.180Z INFO cart: served request 7 in 12 ms
2026-12-31T08:45:02.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:45:02.180Z ERROR cart: cannot reach redis
2026-12-31T08:45:03.180Z INFO basket: served request 6 in 12 ms
2026-12-31T08:45:03.180Z INFO cart: served request 6 in 12 ms
2026-12-31T08:45:03.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:45:03.180Z ERROR cart: cannot reach redis
2026-12-31T08:45:04.180Z INFO basket: served request 5 in 12 ms
2026-12-31T08:45:04.180Z INFO cart: served request 5 in 12 ms
2026-12-31T08:45:04.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:45:04.180Z ERROR cart: cannot reach redis
2026-12-31T08:45:05.180Z INFO basket: served request 4 in 12 ms
2026-12-31T08:45:05.180Z INFO cart: served request 4 in 12 ms
2026-12-31T08:45:05.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:45:05.180Z ERROR cart: cannot reach redis
2026-12-31T08:45:06.180Z INFO basket: served request 3 in 12 ms
2026-12-31T08:45:06.180Z INFO cart: served request 3 in 12 ms
2026-12-31T08:45:06.180Z ERROR basket: call to cart failed: 500
2026-12-31T08:45:06.180Z ERROR cart: cannot reach redis',NULL,NULL,1.79870670947219514846e+09);
INSERT INTO "evidence" VALUES('incident-4fc6fb1a1b4a46019fdf45f5ded9d661',3,'changes','2026-12-31T07:40:09Z to 2026-12-31T08:45:09Z','ok','1 change from 2026-12-31T07:40:09Z to 2026-12-31T08:45:09Z, deploys first.
2026-12-31T08:45:09Z search deploy: Deployed v42','2026-12-31T08:45:09Z search deploy: Deployed v42',NULL,NULL,1.79870670948108029368e+09);
INSERT INTO "evidence" VALUES('incident-4fc6fb1a1b4a46019fdf45f5ded9d661',4,'search_logs','logs of cart
logs of basket','ok','cart logged ×57: "cannot reach redis"
basket logged ×57: "call to cart failed: 500"
cart logs a new error ×57 since 08:44:10 UTC: "cannot reach redis".','cart logged ×57: "cannot reach redis"
basket logged ×57: "call to cart failed: 500"
cart logs a new error ×57 since 08:44:10 UTC: "cannot reach redis".
logs of cart
cannot reach redis
logs of basket
call to cart failed: 500',NULL,NULL,1.79870670948551821706e+09);
INSERT INTO "evidence" VALUES('incident-4fc6fb1a1b4a46019fdf45f5ded9d661',5,'find_suspects','the inspectors'' needs','ok','Inspected 2 components by 0 series; 2 findings.
cart logs a new error ×57 since 08:44:10 UTC: "cannot reach redis". basket has errors.
basket, code.errors: basket logs a new error ×57 since 08:44:10 UTC: "call to cart failed: 500".
cart, code.errors: cart logs a new error ×57 since 08:44:10 UTC: "cannot reach redis".','Inspected 2 components by 0 series; 2 findings.
cart logs a new error ×57 since 08:44:10 UTC: "cannot reach redis". basket has errors.
basket, code.errors: basket logs a new error ×57 since 08:44:10 UTC: "call to cart failed: 500".
cart, code.errors: cart logs a new error ×57 since 08:44:10 UTC: "cannot reach redis".
basket calls cart',NULL,NULL,1.79870670948913240431e+09);
INSERT INTO "evidence" VALUES('incident-4fc6fb1a1b4a46019fdf45f5ded9d661',6,'submit_report','{"summary": "cart is failing.", "cause": "It began in cart.", "service": "cart", "confidence": "medium", "claims": [{"text": "cart logs errors.", "evidence": ["E2"]}], "next_steps": ["Restart"]}','ok','Accepted.',NULL,NULL,NULL,1.79870670965357804297e+09);
INSERT INTO "evidence" VALUES('incident-4fc6fb1a1b4a46019fdf45f5ded9d661',7,'restart','{"service": "cart"}','ok','Proposal 2 waits for a person''s approval, and has its own card. It has not run yet.
touch restarted-cart',NULL,NULL,NULL,1.79870670974538779257e+09);
CREATE TABLE files (
	session_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	content BLOB NOT NULL, 
	CONSTRAINT files_pk PRIMARY KEY (session_id, name), 
	CONSTRAINT files_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "files" VALUES('slack-C0GENERAL-1798706707.000015','notes.txt','008ea0e21c72a4747240fdc01cfa724141a0155339160a34d40b922533c14b2d',30,1.79870670796319222445e+09,X'54686520706F6F6C20686F6C647320323020636F6E6E656374696F6E732E');
CREATE TABLE inbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	session_id TEXT NOT NULL, 
	message TEXT NOT NULL, 
	author TEXT, 
	typed TEXT, 
	at DOUBLE NOT NULL, 
	CONSTRAINT inbox_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "inbox" VALUES(1,'incident-5c6c84966f1d433eb8bec398778b0fe3','{"role": "user", "text": "(alert) HighErrorRate storefront began to fire.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79870670448654222488e+09);
INSERT INTO "inbox" VALUES(2,'incident-5c6c84966f1d433eb8bec398778b0fe3','{"role": "user", "text": "(report) A pool of payments has run dry since 08:44:05 UTC: \"connection pool exhausted\". payments and storefront have errors.\nA pool of payments has run dry since 08:44:05 UTC: \"connection pool exhausted\". payments and storefront have errors.\nSuspects found by code, with high confidence. It began at 2026-12-31T08:44:05Z.\n1. payments: resource.pool\n   - [E4] payments logged \u00d757: \"connection pool exhausted\"\n   - [E4] storefront logged \u00d757: \"call to payments failed: 500\"\nShowing symptoms: payments, storefront\nMap: storefront (service) calls payments; payments (service)\nNot checked, so not known to be healthy: Metrics: no source is set up for this alert\nEvidence, which read_evidence opens:\n[E2] search_logs: 2 new kinds of error, such as this in payments, \u00d757: connection pool exhausted\n[E3] changes: No changes were seen from 2026-12-31T07:40:04Z to 2026-12-31T08:45:04Z.\n[E4] search_logs: payments logged \u00d757: \"connection pool exhausted\"\n[E5] find_suspects: Inspected 2 components by 0 series; 3 findings.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79870670482066559794e+09);
INSERT INTO "inbox" VALUES(3,'incident-5c6c84966f1d433eb8bec398778b0fe3','{"role": "user", "text": "(report) payments is failing.\n{\"cause\":\"It began in payments.\",\"claims\":[{\"text\":\"payments logs errors.\",\"evidence\":[\"E2\"],\"verified\":true},{\"text\":\"payments logged \u00d757: \\\"connection pool exhausted\\\"\",\"evidence\":[\"E4\"],\"verified\":true},{\"text\":\"storefront logged \u00d757: \\\"call to payments failed: 500\\\"\",\"evidence\":[\"E4\"],\"verified\":true}],\"next_steps\":[\"See what in payments takes from the pool and does not give back.\",\"A restart of payments frees it for a while.\"]}", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79870670577070951466e+09);
INSERT INTO "inbox" VALUES(4,'incident-5c6c84966f1d433eb8bec398778b0fe3','{"role": "user", "text": "Proposal 1 proposed (triage): touch restarted-payments\n", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79870670581526827811e+09);
INSERT INTO "inbox" VALUES(5,'incident-5c6c84966f1d433eb8bec398778b0fe3','{"role": "user", "text": "Proposal 1 approved (alice (U0ALICE)): touch restarted-payments\n", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79870670590054106715e+09);
INSERT INTO "inbox" VALUES(6,'incident-5c6c84966f1d433eb8bec398778b0fe3','{"role": "user", "text": "Proposal 1 done (PulseAgent): touch restarted-payments\ntouch exited with status 0.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79870670595243144036e+09);
INSERT INTO "inbox" VALUES(7,'incident-5c6c84966f1d433eb8bec398778b0fe3','{"role": "user", "text": "(resolved) Every alert has resolved.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79870670607471942899e+09);
INSERT INTO "inbox" VALUES(8,'incident-5c6c84966f1d433eb8bec398778b0fe3','{"role": "user", "text": "(verdict) \u2705 The fix held. The alert has been clear for 1 s since restart(service=payments). The new errors in the log have stopped.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1798706707.86492);
INSERT INTO "inbox" VALUES(12,'incident-4fc6fb1a1b4a46019fdf45f5ded9d661','{"role": "user", "text": "(alert) CartErrors basket began to fire.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79870670926976108545e+09);
INSERT INTO "inbox" VALUES(13,'incident-4fc6fb1a1b4a46019fdf45f5ded9d661','{"role": "user", "text": "(report) cart logs a new error \u00d757 since 08:44:10 UTC: \"cannot reach redis\". basket has errors.\ncart logs a new error \u00d757 since 08:44:10 UTC: \"cannot reach redis\". basket has errors.\nSuspects found by code, with high confidence. It began at 2026-12-31T08:44:10Z.\n1. cart: code.errors\n   - [E4] cart logged \u00d757: \"cannot reach redis\"\n   - [E4] basket logged \u00d757: \"call to cart failed: 500\"\nShowing symptoms: basket, cart\nMap: basket (service) calls cart; cart (service)\nNot checked, so not known to be healthy: Metrics: no source is set up for this alert\nEvidence, which read_evidence opens:\n[E2] search_logs: 2 new kinds of error, such as this in basket, \u00d757: call to cart failed: 500\n[E3] changes: 1 change from 2026-12-31T07:40:09Z to 2026-12-31T08:45:09Z, deploys first.\n[E4] search_logs: cart logged \u00d757: \"cannot reach redis\"\n[E5] find_suspects: Inspected 2 components by 0 series; 2 findings.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79870670953441953656e+09);
INSERT INTO "inbox" VALUES(14,'incident-4fc6fb1a1b4a46019fdf45f5ded9d661','{"role": "user", "text": "(report) cart is failing.\n{\"cause\":\"It began in cart.\",\"claims\":[{\"text\":\"cart logs errors.\",\"evidence\":[\"E2\"],\"verified\":true},{\"text\":\"cart logged \u00d757: \\\"cannot reach redis\\\"\",\"evidence\":[\"E4\"],\"verified\":true},{\"text\":\"basket logged \u00d757: \\\"call to cart failed: 500\\\"\",\"evidence\":[\"E4\"],\"verified\":true}],\"next_steps\":[\"Read the error in the log of cart, and the code that raises it.\"]}", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.7987067096689808369e+09);
INSERT INTO "inbox" VALUES(15,'incident-4fc6fb1a1b4a46019fdf45f5ded9d661','{"role": "user", "text": "Proposal 2 proposed (triage): touch restarted-cart\n", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,1.79870670971259117125e+09);
INSERT INTO "inbox" VALUES(16,'unanswered','{"role": "user", "text": "[2026-12-31T08:45:10Z] Ada: Is the disk full?", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}','Ada (UADA)','Is the disk full?',1.79870671002641415595e+09);
CREATE TABLE incidents (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	session_id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	title TEXT NOT NULL, 
	severity TEXT NOT NULL, 
	route TEXT NOT NULL, 
	labels TEXT NOT NULL, 
	generator_url TEXT NOT NULL, 
	started_at DOUBLE NOT NULL, 
	opened_at DOUBLE NOT NULL, 
	active_at DOUBLE NOT NULL, 
	resolved_at DOUBLE, 
	round INTEGER NOT NULL, 
	unseen TEXT NOT NULL, 
	diagnosis TEXT, 
	suspect TEXT, 
	report TEXT, 
	feedback TEXT, 
	correction TEXT, 
	fixed BOOLEAN NOT NULL, 
	joined INTEGER, 
	tokens INTEGER NOT NULL, earlier_votes TEXT DEFAULT '[]' NOT NULL, owner TEXT, blamed TEXT, fault TEXT, words TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT incidents_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE, 
	CONSTRAINT incidents_session_id_uq UNIQUE (session_id)
);
INSERT INTO "incidents" VALUES(1,'incident-5c6c84966f1d433eb8bec398778b0fe3','alert','HighErrorRate','critical','#alerts','{"alertname": "HighErrorRate", "severity": "critical", "service": "storefront"}','',1798706704.37946,1.79870670447482681273e+09,1798706704.37946,1.79870670603574895861e+09,1,'{}','{"suspects": [{"service": "payments", "score": 0.9, "findings": [{"text": "payments logged \u00d757: \"connection pool exhausted\"", "evidence": ["E4"], "kind": "fault"}, {"text": "storefront logged \u00d757: \"call to payments failed: 500\"", "evidence": ["E4"], "kind": "fault"}], "onset": "2026-12-31T08:44:05Z", "fault": {"kind": "resource.pool", "summary": "A pool of payments has run dry since 08:44:05 UTC: \"connection pool exhausted\"."}}], "confidence": "high", "onset": "2026-12-31T08:44:05Z", "affected": ["payments", "storefront"], "expression": null, "new_errors": [["payments", "connection pool exhausted"], ["storefront", "call to payments failed: <*>"]], "signature": ["errors", "log: connection pool exhausted", "saturation"], "not_checked": ["Metrics: no source is set up for this alert"], "evidence": [{"id": "E2", "tool": "search_logs", "query": "logs from 2026-12-31T08:40:04Z to 2026-12-31T08:45:04Z", "status": "ok", "text": "2 new kinds of error, such as this in payments, \u00d757: connection pool exhausted\n114 errors and 0 warnings in 708 log records from 2026-12-31T08:40:04Z to 2026-12-31T08:45:04Z. 4 kinds, 2 new, with one example of each.\nNEW and (was N) compare with 2026-12-31T08:30:04Z to 2026-12-31T08:40:04Z.\nErrors/records: payments 57/354, storefront 57/354\nNEW ERROR payments \u00d757 08:44:05\u201308:45:01: connection pool exhausted\nNEW ERROR storefront \u00d757 08:44:05\u201308:45:01: call to payments failed: 500\nINFO payments \u00d7297 (was 301) 08:40:05\u201308:45:01: served request 299 in 12 ms\nINFO storefront \u00d7297 (was 301) 08:40:05\u201308:45:01: served request 299 in 12 ms", "detail": null, "link": null, "code": null}, {"id": "E3", "tool": "changes", "query": "2026-12-31T07:40:04Z to 2026-12-31T08:45:04Z", "status": "empty", "text": "No changes were seen from 2026-12-31T07:40:04Z to 2026-12-31T08:45:04Z.", "detail": null, "link": null, "code": null}, {"id": "E4", "tool": "search_logs", "query": "logs of payments\nlogs of storefront", "status": "ok", "text": "payments logged \u00d757: \"connection pool exhausted\"\nstorefront logged \u00d757: \"call to payments failed: 500\"\nA pool of payments has run dry since 08:44:05 UTC: \"connection pool exhausted\".", "detail": null, "link": null, "code": null}, {"id": "E5", "tool": "find_suspects", "query": "the inspectors'' needs", "status": "ok", "text": "Inspected 2 components by 0 series; 3 findings.\nA pool of payments has run dry since 08:44:05 UTC: \"connection pool exhausted\". payments and storefront have errors.\npayments, resource.pool: A pool of payments has run dry since 08:44:05 UTC: \"connection pool exhausted\".\npayments, code.errors: payments logs a new error \u00d757 since 08:44:05 UTC: \"connection pool exhausted\".\nstorefront, code.errors: storefront logs a new error \u00d757 since 08:44:05 UTC: \"call to payments failed: 500\".", "detail": null, "link": null, "code": null}], "chart": null, "headline": "A pool of payments has run dry since 08:44:05 UTC: \"connection pool exhausted\". payments and storefront have errors.", "nothing_worse": false, "steps": ["See what in payments takes from the pool and does not give back.", "A restart of payments frees it for a while."], "deploy": null, "asides": [], "technology": "service", "aliases": [], "nearby": ["storefront (service) calls payments", "payments (service)"], "path": ["storefront", "payments"]}','payments','{"summary": "payments is failing.", "cause": "It began in payments.", "confidence": "medium", "written_by": "model", "suspects": [{"service": "payments", "score": 0.9, "evidence": ["E4"], "fault": {"kind": "resource.pool", "summary": "A pool of payments has run dry since 08:44:05 UTC: \"connection pool exhausted\"."}}], "claims": [{"text": "payments logs errors.", "evidence": ["E2"], "verified": true}, {"text": "payments logged \u00d757: \"connection pool exhausted\"", "evidence": ["E4"], "verified": true}, {"text": "storefront logged \u00d757: \"call to payments failed: 500\"", "evidence": ["E4"], "verified": true}], "next_steps": ["See what in payments takes from the pool and does not give back.", "A restart of payments frees it for a while."], "risk": "", "undo": "", "runbook": null, "not_checked": ["Metrics: no source is set up for this alert"], "action": null, "evidence": [{"id": "E1", "tool": "alert", "query": "HighErrorRate", "status": "ok", "summary": "HighErrorRate began to fire at 2026-12-31T08:45:04Z", "link": null}, {"id": "E2", "tool": "search_logs", "query": "logs from 2026-12-31T08:40:04Z to 2026-12-31T08:45:04Z", "status": "ok", "summary": "2 new kinds of error, such as this in payments, \u00d757: connection pool exhausted", "link": null}, {"id": "E3", "tool": "changes", "query": "2026-12-31T07:40:04Z to 2026-12-31T08:45:04Z", "status": "empty", "summary": "No changes were seen from 2026-12-31T07:40:04Z to 2026-12-31T08:45:04Z.", "link": null}, {"id": "E4", "tool": "search_logs", "query": "logs of payments\nlogs of storefront", "status": "ok", "summary": "payments logged \u00d757: \"connection pool exhausted\"", "link": null}, {"id": "E5", "tool": "find_suspects", "query": "the inspectors'' needs", "status": "ok", "summary": "Inspected 2 components by 0 series; 3 findings.", "link": null}], "service": "payments", "since": "2026-12-31T08:44:05Z", "affected": ["payments", "storefront"], "warnings": [], "recognised": null, "footnote": "Written by fake-model. Code checked its claims against the evidence.", "deploy": null, "asides": [], "path": ["storefront", "payments"], "runbook_notes": []}',NULL,NULL,1,NULL,2653,'[]',NULL,'payments','resource.pool','higherrorrate
payments is failing.
it began in payments.
payments
resource.pool');
INSERT INTO "incidents" VALUES(2,'incident-4fc6fb1a1b4a46019fdf45f5ded9d661','alert','CartErrors','critical','#alerts','{"alertname": "CartErrors", "severity": "critical", "service": "basket"}','',1.79870670918482589723e+09,1.7987067092620072365e+09,1.79870670918482589723e+09,NULL,1,'{}','{"suspects": [{"service": "cart", "score": 0.9, "findings": [{"text": "cart logged \u00d757: \"cannot reach redis\"", "evidence": ["E4"], "kind": "fault"}, {"text": "basket logged \u00d757: \"call to cart failed: 500\"", "evidence": ["E4"], "kind": "fault"}], "onset": "2026-12-31T08:44:10Z", "fault": {"kind": "code.errors", "summary": "cart logs a new error \u00d757 since 08:44:10 UTC: \"cannot reach redis\"."}}], "confidence": "high", "onset": "2026-12-31T08:44:10Z", "affected": ["basket", "cart"], "expression": null, "new_errors": [["basket", "call to cart failed: <*>"], ["cart", "cannot reach redis"]], "signature": ["errors", "log: cannot reach redis"], "not_checked": ["Metrics: no source is set up for this alert"], "evidence": [{"id": "E2", "tool": "search_logs", "query": "logs from 2026-12-31T08:40:09Z to 2026-12-31T08:45:09Z", "status": "ok", "text": "2 new kinds of error, such as this in basket, \u00d757: call to cart failed: 500\n114 errors and 0 warnings in 708 log records from 2026-12-31T08:40:09Z to 2026-12-31T08:45:09Z. 4 kinds, 2 new, with one example of each.\nNEW and (was N) compare with 2026-12-31T08:30:09Z to 2026-12-31T08:40:09Z.\nErrors/records: basket 57/354, cart 57/354\nNEW ERROR basket \u00d757 08:44:10\u201308:45:06: call to cart failed: 500\nNEW ERROR cart \u00d757 08:44:10\u201308:45:06: cannot reach redis\nINFO basket \u00d7297 (was 301) 08:40:10\u201308:45:06: served request 299 in 12 ms\nINFO cart \u00d7297 (was 301) 08:40:10\u201308:45:06: served request 299 in 12 ms", "detail": null, "link": null, "code": null}, {"id": "E3", "tool": "changes", "query": "2026-12-31T07:40:09Z to 2026-12-31T08:45:09Z", "status": "ok", "text": "1 change from 2026-12-31T07:40:09Z to 2026-12-31T08:45:09Z, deploys first.\n2026-12-31T08:45:09Z search deploy: Deployed v42", "detail": null, "link": null, "code": null}, {"id": "E4", "tool": "search_logs", "query": "logs of cart\nlogs of basket", "status": "ok", "text": "cart logged \u00d757: \"cannot reach redis\"\nbasket logged \u00d757: \"call to cart failed: 500\"\ncart logs a new error \u00d757 since 08:44:10 UTC: \"cannot reach redis\".", "detail": null, "link": null, "code": null}, {"id": "E5", "tool": "find_suspects", "query": "the inspectors'' needs", "status": "ok", "text": "Inspected 2 components by 0 series; 2 findings.\ncart logs a new error \u00d757 since 08:44:10 UTC: \"cannot reach redis\". basket has errors.\nbasket, code.errors: basket logs a new error \u00d757 since 08:44:10 UTC: \"call to cart failed: 500\".\ncart, code.errors: cart logs a new error \u00d757 since 08:44:10 UTC: \"cannot reach redis\".", "detail": null, "link": null, "code": null}], "chart": null, "headline": "cart logs a new error \u00d757 since 08:44:10 UTC: \"cannot reach redis\". basket has errors.", "nothing_worse": false, "steps": ["Read the error in the log of cart, and the code that raises it."], "deploy": null, "asides": [], "technology": "service", "aliases": [], "nearby": ["basket (service) calls cart", "cart (service)"], "path": ["basket", "cart"]}','cart','{"summary": "cart is failing.", "cause": "It began in cart.", "confidence": "medium", "written_by": "model", "suspects": [{"service": "cart", "score": 0.9, "evidence": ["E4"], "fault": {"kind": "code.errors", "summary": "cart logs a new error \u00d757 since 08:44:10 UTC: \"cannot reach redis\"."}}], "claims": [{"text": "cart logs errors.", "evidence": ["E2"], "verified": true}, {"text": "cart logged \u00d757: \"cannot reach redis\"", "evidence": ["E4"], "verified": true}, {"text": "basket logged \u00d757: \"call to cart failed: 500\"", "evidence": ["E4"], "verified": true}], "next_steps": ["Read the error in the log of cart, and the code that raises it."], "risk": "", "undo": "", "runbook": null, "not_checked": ["Metrics: no source is set up for this alert"], "action": null, "evidence": [{"id": "E1", "tool": "alert", "query": "CartErrors", "status": "ok", "summary": "CartErrors began to fire at 2026-12-31T08:45:09Z", "link": null}, {"id": "E2", "tool": "search_logs", "query": "logs from 2026-12-31T08:40:09Z to 2026-12-31T08:45:09Z", "status": "ok", "summary": "2 new kinds of error, such as this in basket, \u00d757: call to cart failed: 500", "link": null}, {"id": "E3", "tool": "changes", "query": "2026-12-31T07:40:09Z to 2026-12-31T08:45:09Z", "status": "ok", "summary": "1 change from 2026-12-31T07:40:09Z to 2026-12-31T08:45:09Z, deploys first.", "link": null}, {"id": "E4", "tool": "search_logs", "query": "logs of cart\nlogs of basket", "status": "ok", "summary": "cart logged \u00d757: \"cannot reach redis\"", "link": null}, {"id": "E5", "tool": "find_suspects", "query": "the inspectors'' needs", "status": "ok", "summary": "Inspected 2 components by 0 series; 2 findings.", "link": null}], "service": "cart", "since": "2026-12-31T08:44:10Z", "affected": ["basket", "cart"], "warnings": [], "recognised": null, "footnote": "Written by fake-model. Code checked its claims against the evidence.", "deploy": null, "asides": [], "path": ["basket", "cart"], "runbook_notes": []}',NULL,NULL,0,NULL,2616,'[]',NULL,'cart','code.errors','carterrors
cart is failing.
it began in cart.
cart
code.errors');
CREATE TABLE jobs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind TEXT NOT NULL, 
	payload TEXT NOT NULL, 
	session_id TEXT, 
	lane TEXT, 
	held_lane TEXT, 
	priority INTEGER NOT NULL, 
	due_at DOUBLE NOT NULL, 
	owner TEXT, 
	attempts INTEGER NOT NULL, 
	stopped BOOLEAN NOT NULL, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT jobs_held_lane_uq UNIQUE (held_lane)
);
INSERT INTO "jobs" VALUES(21,'alerts','{"alerts": [{"status": "firing", "labels": {"alertname": "DiskFull", "severity": "critical", "service": "archive"}, "annotations": {"summary": "DiskFull is firing"}, "starts_at": "2026-12-31T08:45:10.012900Z", "fingerprint": "541ed7eb777ed7e8"}], "group_key": "DiskFull"}',NULL,'alerts',NULL,0,1.79870671001402187344e+09,NULL,0,0,1.79870671001402187344e+09);
INSERT INTO "jobs" VALUES(22,'answer','{"session": "unanswered", "card": "answer:1", "question": {"text": "Is the disk full?", "person": {"id": "UADA", "name": "Ada"}}}','unanswered','unanswered',NULL,0,1.79870671002958893783e+09,NULL,0,0,1.79870671002958893783e+09);
CREATE TABLE messages (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	session_id TEXT NOT NULL, 
	strand TEXT NOT NULL, 
	message TEXT NOT NULL, 
	author TEXT, 
	typed TEXT, 
	forgotten BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT messages_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "messages" VALUES(1,'incident-5c6c84966f1d433eb8bec398778b0fe3','triage-1','{"role": "user", "text": "[E1] HighErrorRate began to fire at 2026-12-31T08:45:04Z\n{alertname=\"HighErrorRate\",service=\"storefront\",severity=\"critical\"} HighErrorRate is firing\n\nA pool of payments has run dry since 08:44:05 UTC: \"connection pool exhausted\". payments and storefront have errors.\nSuspects found by code, with high confidence. It began at 2026-12-31T08:44:05Z.\n1. payments: resource.pool\n   - [E4] payments logged \u00d757: \"connection pool exhausted\"\n   - [E4] storefront logged \u00d757: \"call to payments failed: 500\"\nShowing symptoms: payments, storefront\nMap: storefront (service) calls payments; payments (service)\nNot checked, so not known to be healthy: Metrics: no source is set up for this alert\nEvidence, which read_evidence opens:\n[E2] search_logs: 2 new kinds of error, such as this in payments, \u00d757: connection pool exhausted\n[E3] changes: No changes were seen from 2026-12-31T07:40:04Z to 2026-12-31T08:45:04Z.\n[E4] search_logs: payments logged \u00d757: \"connection pool exhausted\"\n[E5] find_suspects: Inspected 2 components by 0 series; 3 findings.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.7987067048608675003e+09);
INSERT INTO "messages" VALUES(2,'incident-5c6c84966f1d433eb8bec398778b0fe3','triage-1','{"role": "assistant", "text": "", "images": [], "calls": [{"id": "call_1", "name": "submit_report", "arguments": "{\"summary\": \"payments is failing.\", \"cause\": \"It began in payments.\", \"service\": \"payments\", \"confidence\": \"medium\", \"claims\": [{\"text\": \"payments logs errors.\", \"evidence\": [\"E2\"]}], \"next_steps\": [\"Restart\"]}"}], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.79870670570712089535e+09);
INSERT INTO "messages" VALUES(3,'incident-5c6c84966f1d433eb8bec398778b0fe3','triage-1','{"role": "tool", "text": "[E6] Accepted.", "images": [], "calls": [], "state": null, "call_id": "call_1", "evidence_id": "E6"}',NULL,NULL,0,1.79870670574984741212e+09);
INSERT INTO "messages" VALUES(4,'slack-C0GENERAL-1798706707.000015','','{"role": "user", "text": "[2026-12-31T08:45:08Z] alice: what is wrong?\n\nUploaded notes.txt:\n[E1] notes.txt: 1 line(s).\nThe pool holds 20 connections.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}','alice (U0ALICE)','what is wrong?
📎 notes.txt',0,1.7987067088488984108e+09);
INSERT INTO "messages" VALUES(5,'slack-C0GENERAL-1798706707.000015','','{"role": "assistant", "text": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.79870670886832356456e+09);
INSERT INTO "messages" VALUES(6,'slack-C0GENERAL-1798706707.000015','','{"role": "user", "text": "[2026-12-31T08:45:08Z] alice: and now?", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}','alice (U0ALICE)','and now?',0,1.79870670895833897591e+09);
INSERT INTO "messages" VALUES(7,'slack-C0GENERAL-1798706707.000015','','{"role": "assistant", "text": "", "images": [], "calls": [{"id": "call_2", "name": "search_logs", "arguments": "{}"}], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.79870670900396156313e+09);
INSERT INTO "messages" VALUES(8,'slack-C0GENERAL-1798706707.000015','','{"role": "tool", "text": "[E2] 57 errors and 0 warnings in 655 log records from 2026-12-31T08:15:09Z to 2026-12-31T08:45:09Z. 2 kinds, with one example of each.\nThere are no earlier logs to compare with, so nothing is marked new.\nERROR storefront \u00d757 08:44:05\u201308:45:01: call to payments failed: 500\nINFO storefront \u00d7598 08:35:04\u201308:45:01: served request 600 in 12 ms", "images": [], "calls": [], "state": null, "call_id": "call_2", "evidence_id": "E2"}',NULL,NULL,0,1.79870670905017352109e+09);
INSERT INTO "messages" VALUES(9,'slack-C0GENERAL-1798706707.000015','','{"role": "assistant", "text": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1798706709.06878);
INSERT INTO "messages" VALUES(10,'slack-C0GENERAL-1798706707.000015','','{"role": "user", "text": "[2026-12-31T08:45:09Z] alice: \u73b0\u5728\u5462\uff1f", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}','alice (U0ALICE)','现在呢？',0,1.7987067092504532337e+09);
INSERT INTO "messages" VALUES(11,'slack-C0GENERAL-1798706707.000015','','{"role": "assistant", "text": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.79870670940717124934e+09);
INSERT INTO "messages" VALUES(12,'incident-4fc6fb1a1b4a46019fdf45f5ded9d661','triage-1','{"role": "user", "text": "[E1] CartErrors began to fire at 2026-12-31T08:45:09Z\n{alertname=\"CartErrors\",service=\"basket\",severity=\"critical\"} CartErrors is firing\n\ncart logs a new error \u00d757 since 08:44:10 UTC: \"cannot reach redis\". basket has errors.\nSuspects found by code, with high confidence. It began at 2026-12-31T08:44:10Z.\n1. cart: code.errors\n   - [E4] cart logged \u00d757: \"cannot reach redis\"\n   - [E4] basket logged \u00d757: \"call to cart failed: 500\"\nShowing symptoms: basket, cart\nMap: basket (service) calls cart; cart (service)\nNot checked, so not known to be healthy: Metrics: no source is set up for this alert\nEvidence, which read_evidence opens:\n[E2] search_logs: 2 new kinds of error, such as this in basket, \u00d757: call to cart failed: 500\n[E3] changes: 1 change from 2026-12-31T07:40:09Z to 2026-12-31T08:45:09Z, deploys first.\n[E4] search_logs: cart logged \u00d757: \"cannot reach redis\"\n[E5] find_suspects: Inspected 2 components by 0 series; 2 findings.", "images": [], "calls": [], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.79870670956286215786e+09);
INSERT INTO "messages" VALUES(13,'incident-4fc6fb1a1b4a46019fdf45f5ded9d661','triage-1','{"role": "assistant", "text": "", "images": [], "calls": [{"id": "call_3", "name": "submit_report", "arguments": "{\"summary\": \"cart is failing.\", \"cause\": \"It began in cart.\", \"service\": \"cart\", \"confidence\": \"medium\", \"claims\": [{\"text\": \"cart logs errors.\", \"evidence\": [\"E2\"]}], \"next_steps\": [\"Restart\"]}"}], "state": null, "call_id": null, "evidence_id": null}',NULL,NULL,0,1.79870670960527896881e+09);
INSERT INTO "messages" VALUES(14,'incident-4fc6fb1a1b4a46019fdf45f5ded9d661','triage-1','{"role": "tool", "text": "[E6] Accepted.", "images": [], "calls": [], "state": null, "call_id": "call_3", "evidence_id": "E6"}',NULL,NULL,0,1.79870670965551090244e+09);
CREATE TABLE observations (
	incident_id INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	state TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	content BLOB, 
	CONSTRAINT observations_pk PRIMARY KEY (incident_id, round), 
	CONSTRAINT observations_incident_id_fk FOREIGN KEY(incident_id) REFERENCES incidents (id) ON DELETE CASCADE
);
INSERT INTO "observations" VALUES(1,1,1.79870670480182242396e+09,'kept',2139,X'1F8B08001116366B00FFED59CD8EE33612BEF75310BA6493681CF957B677B14010F42283209DA033C102991E18B4445B5ACBA44252DD63341AC83BE49007CA9BE44952455212E96E7BA69339EC610E8D99A2C8AAAF7E592CDF5F906823E49EEA6849A2BAA914A35BC6F58B9267650EFF8962D871CBA42A05872D43240B51E50AF7BF2A4A453665C58859227705D5E47B64F22532218ADE11B1218233D2F25B92522B422B26B58AC99E6959664431593220EFA8E425DF12CA73C2A41492542567C0B7D405D1052B25519A663BA225CDF000AC817CA934B91312008030C97E6E98D2EA135289AD3D1F939C6ABAA68A8124859A2823A2E3A8D91EA0C1BE6F9A35939C699029D6FF6319AEE5ACAEC4C10993AC1652C7E678CD445DB14F14B9157800973221259C020903F2523BAB7001EB1C6D48F18BD9086BB2E16B2176961700F764337E5B4AC10D28F3F92BC137E5F65B5A032E5E1D08A77B54AB10CA6D40546A40BEA74A194BC464C70E4E4BB163A0F01D93087F2F6E590E8E020A10A14E0740D7543959E3E74C6C79A9583E205728C230A0792EC16C481916B4B2983BFB923D3D909F1BB0023988469206FC09F647A30FC835A339F81CD8439C990D4415C8A8D403135C46971518B6029FE610561B0A01845F8C26AB1DAB31385FBFC1A58AF26D03118AD1C7B839AF4B5D19FAEB725B5C62D45C8343CD271BD5A364347B311CBD180F5F25F3E564BA4C268371BA98CC92CF9364992466AB02E0195B35B2C223F6B40952147D41C83DFCA1F835AB70E9DE7E45ECD1F25872A4D0B6A53EC0A70CFE2D335A9955795B66B85F6930C5063CACA387D830A69C0B6DC2C37257CD7E4FE5E1983731F9262147A20738077FC62A2E6F54672613911D658316F9C2999E3589BE84B81115065F4D0F36DA0AAA3032492E0F4441D23282369B2C9329F9F1D5574B7213412C731BE3F6347B5BD0466996DF44839E0F0648AF26B0BD6536A595F13A89323864DCE6ED8288DA4274FEFEDB343592685541F8F64C37146A4DBE24D32401618E0FA6065496CC302BC05A76FD0E0CAF195FAD8DA6ECD6ED89AD09548DC9ED7C8BF6EE7CD30A4387413AC3523258C43D83E5EBE87212BD89A30D6D2A30EA7DB42B39842D58D9C6D000AD82A73B177E7033470FE8FD3756FF8A967B4F13CDDE6A4F8D47363DCD367A4A4B0CE44D8979A965C36CB47642FEAAEBDE4752A72007592B4058774A463F3066EF9A92F71234DD412902347B53A98D761885B960588335D99610836BB83E6CE460F883CF34953A70CD46323800150BEA15A12007800FA20E8E2CD5AE2D11246A782E7ACA957458E04D5559F442AFB282653B53DA2CFC6FCDADA796780BD898C1BC564C93A6365235DEABA6C0F472A9719ACFBA3761EBFB12E3F07208E6D518834B5BA480842BF17131C118859AD3805D23001D9F2C3A6BB6A51CBD09A5871130FB1315F527380F9701E88EF8DA38B180463D20682F6456AC205A94070B49EBB923CE097246C927249EC23F229CDD114C4CD31398C21313D5640581C433E6F5422776617B3237CEE836EE75CB0AB89C98AF978F3A7D86366C5FC3E5E12B74053D84656F2F72C5187F6CB177C9189C5164F25E4EF212E586B72BDE7576DA257FAD209D423BEDD16EC0CBABAEA2F778B10894DC2C0B6C473863B93A03F0A5DD0BD0461009FB1ABA5684BB3E90C435A8FF246382D2F0AA3D326597A6DD4542BC9BC47C28DD1575E418ACF93FD92D74B33100BA421170F06FCABE2C1C5FFD78DBB74D9C5F2C364268A845AC2F56B6AFF5F7500505C5E354535D74587C2787E0FAD268CBDF8A77DDC70541B74575D56C4BBEEABDD1B526A6795F7995CC3C30C41ACDD8B743061C3630C374314F9359DA7670466C051D267C1B27C92039F6C1116AAF81B36D57DFC43DD13F1A566D2747BC56CE7D7A4A0A76654E9266D2B7AE3A40568B7D6F5EB7B0826A04E70FFD074889BC3CAEF6780302ED342CB79C5681D3691E8641FBE4F196B20A134B7A2BEBCAF42E5DCB4DA23DAD3BEBF459D02E795EC72ED5B5BF5ECBA459567001297E3075C45A28063B97160AC88DE0C6DD32ED883DCD0A7C4358CA3C63F0BF36DB03CB7A028382F3C144A244D78E63FBE2297D84A2B741848F59EFA51A59265D10A005A13FE3EF6C35E1055A63C4E03572E616626F29EC7BD7AE0A82162AE3248923C83AF7208E96D6C951CDE44A318C316C5E5D46CD26D368398C7B7216926948CE43721190D324248721390AC971484E423244350D514D4354D310D53444350B51CD4254B310D52C44350B51CD4254B310D52C44350B51CD425469882A0D51A521AA34449586A8D210551AA24A435469882A0D51CD4354F310D53C44350F51CD4354F310D53C44350F51CD4354F310D52244B508512D42548B10D52244B508512D42548B10D52244B50850A549129288EA01121A2754EFC853AC328CD90E020A961DB3C019F369CF567664D2252EB072EFAEA86D869E1C2984D5E4D443EC5F9FFD3B2C28675E6C1F6BCAC79AF2B1A6FCFFD494F3A9DA9615BFBF785671E91A7A68AA56AAA6BC6F98BDF6EFB5833784663C998D93E924EE01BB95378F1E2EEF79AEEBA0DA71BED7C5BA6776B7C0DED6D28EF5FD7E392FB7EE9C1BDD8AAD6D5A9F7CE4020337CD7356F8C013841B3E1C4EDC00D44CA592F6C70EC3274DE6669C8E6F37FC1DE3D9B390019958B03131C863FB9B09FEF2E24ABCD1023ADFC10DBFBAFCAFC1F08F3B50E5EA53F3DAC589BC3912721F9F926AD681977930A92F1CF0651F93D3F48B31B8D61F02DB252BFFF2FAFABBEB7E379AAF1B81FEF1CBAF4EB1E15993F67C3C2167389D9B49F29757FFF9CEC7335AA4D640E364F829712A870CF1F66579FB8B13192D16E8CBE188EC95E317E0FA7B1C1F4D2E72A6017FDB3DFCED515A3FCCC06290BBB6E4A17D10754977FF78DCF528793EDCB4EAD148EC69AD9F39683BA56B5775B692D685D1D6D1D49B3E3F777C7B010FC2878B3F0158FFD8A96A1D0000');
INSERT INTO "observations" VALUES(2,1,1.79870670951661872864e+09,'kept',2125,X'1F8B08001516366B00FFED59CD6E233712BEFB2988BEE4677B946EFD744B4AB0C062E20083C54C82C12C16C8782050DD94C4A8457648B63D826160DF610FFB40FB26FB245B45B27F28CB8E9DCC21873978C6C526ABBEFA65B17C7B41A28D54076AA22589EAA6D28C6E99302FB8287809BF4431ECB8664A7329604B8AE44E56A5C6FDEF765C930DAF18B14BE466470DF90999FC0D99104D6F88DC10291869F92D09379AD08A29A363726046F18268A63803F2862AC1C596505112A69454A4E282015F6E76C4EC1857441B5AEC8951B4C003B006F29536E4462A0000C214FBB561DAE82F4825B7EE7C4C4A6AE89A6A0692346AA2AD888EA361078006FBFEDEAC9912CC804CB9FE8515B856B2BA92472F4CB15A2A13DBE3359375C5BED0E45AE2015C2AA452700A248CC82BE3AD2224AC0BB421C52F7623ACA946ACA5DC3B5E007C209B896BAEA4B0A0ECE797526CF8F635AD0197A88E44D003AAB593DA6F40547A447EA25A5B4BC464CF8E5E4BB967A0F00D5308FF20AF59098E020A10A14E4740D7542559E3E7426E05D7AC1C913728C232A065A9C06C485916B472983BFB92033D925F1BB00239CA469106FC09F647A38FC85B464BF039B08738B31B88DE21236E4636B8AC2E2B306C053E2D21AC36140208BF584D567B566370BEFF804B1515DB062214A38F097BDE705359FA2555E612A346DB7517D2E3649CBD48C72F26E9BB64BE9CCE96C96294CEA7F371F69724592689DDAA0175C1568DAAF0883B6D2314E55E10720B3F287BCD2A5CBA755F1178B40CC4461AADCACD11D60BF89F17B4B2ABEA9A17B8198270CF4C74175B8E5408696C5038B6BA391CA83A064C894D31056911DDC121F8B186F0A9A23BCBD820EC2817A7C814CEF47C49540063F41C38930876E3D3ECBFFF99E544438E3282569A2ED384FCE3DDCB25B982030812DD5EECE0DF92EBAB68449C1E6447B5E3A0AD2F913D381FE5F80D20690BF186FC1DB3AA82802416C58642E52897649624C0D29FC740873A5158263BBEDDB9F51B30A66162B5B64AB06BBF2776DAE91A53D53B0BEDD8D91B05A1032031814C468BB83FBC7C1F5D4EA30F71B4A14D05B6BA8DF65C947848966CC43A97764EF934B68BEED08F1F9CBA15E5870170C33E9A81A0D074F77945E7B4C100DC70CC24A31AE622ADE3FC5CB73C4542A78D00192B6D58DD6914D9ECC7C2E96CC58525B07240C54371715B89095A1D7E811B44518ED5060B44C75B71BD6F9393448D28654FF94A0A0BA2A92A07459A55B163C5DE561487E5B5BD6CF4128BAFCB78CC2D0DE6686A02C50984737F35F572A9ADE643D6BD3D5AAF710C9ACB146C65A48412E2CA039070139D6433C613647C03168A00717C3EE5D76C4B053A04129F11B0C8992AF6331C86EA0B5A23B2D6CD0ECAB88702F7B92A762B8CDA01201BC41B250FA79C13E48C921F90F810F8B14D08CC1F7B095B6FC7443710AB5022AC61C1F72EFA621F770F45DD238A4D7AC58A1D5C056CA8D41072FEFB554989637DDF3EBFC5B4EB155C4F327A4491E9933CE473E44AB494BF3E1E06FF8CCAF110B4590F6D03FE5C75E5B50787E9CA855D9678D30BC6CAC742FB95DB0B98C690E6871A1A42EC6CD64792F8DEEF5BF882D2F04A3BB15B978A5D5527BEACDB45EEEF8A13876019FED96DA19B8D15DE1582D68A96B0AC3A19A7D72ADEA46D4F342C021B290D1895F545C8B97EB8876A2814034E3535BBA760F0E56C25BA1BFD82A08BA2BA6AB65CAC7ACB77D7BD8DB7D5A032D93E5DAED1647D7F6141615390E68B799E6479D70B59B915D46AF838499251726AF001DC411FE49A98BE173AEDC12C8FB62122838EC87F3A658FFD8D1761981ADA521F0FB59187DE987E610595052C71EC3F400751F2D39A8D9712D05E2DBE15B40A5C4CCBD0E9ED7B61B054540D705183957565DB85AE5F25D181D69D59FA386F973A35B1D5F3CD6397D086153B2121738FB62438CBC4605CEE6080CCC850B565C61307C8666CBE1D65FB7FFCD5E5B20FA98120DF087D323128E5AE8DDEAA3AAFA40311E18B6FF09C8BDCE1CED96829E883C4F90E6E6021DC669C32676E8EEFBEFE2B762B1F296C7B7093BF5E2028A1BE4D9338827CF22FC668E91C19D54CAD34C338C29ED0E74A364BA2651AF7641A92E3909C84E4342467219985641E92F3905C046416A2CA425459882A0B516521AA2C449585A8B2105516A2CA425479882A0F51E521AA3C449587A8F210551EA2CA435479882A0F51CD4354F310D53C44350F51CD4354F310D53C44350F51CD4354F310D52244B508512D42548B10D52244B508512D42548B10D52244B50850E549129269488E43721292D3909C8524A2BA8374C611CEE3698A9FD8A078F941042CD88F07B67243852E732167FD3B276A7B9A7B4FC1A08C9C36462705E4CCE7CFA5E373E9F85C3AFE2CA5E34C82B645C3F67ECF2B195D070EFDD14AD754F44D6ED7D4BCF76052DB3B27E3F138EEE1F9950F83AEFE8927BA66A81D5F0F1A4FFFD03DD31BB9A763F0D4FADE3E43E0A5753DC52900B6FBE767A0D9249DA4ED0CB49D7CF947CCF0FD05754EAF94ACAA352DF69DD9DC00267C9FB18FB572E3F561EB5DF2ADD7C74F51E5D60D3BCF3E7F81819FC579AF7CCAC1C29548D3A99F57DAB153D2FEC5C132C993B99D4CE18B0FFF98F0ECF9C8884C1DD29858D8B1FBC305FEF9C3DF2A560588D6D1957873F94F8BE1CB1BD0E3CD57F65D8C63717B24E43E7948AA5D075EEEC5F58D07BE6CA7B3B3FC9BC96C1A3B3B38C2C9BD7CFBF6C7B7ED2E3BBF6C9FCCFFFBD7BFBD3AD96376EC99D86F8FB1B8377B10AFDEFCF0632F7CBCC89D0D2649FA15715A9D30C1808788F6A941C68B05BA2B1D9343CBCDA3F863BCEE0D304A6640E9360DFEF0EC6C985338ECF4F9D3BEA2BA34BFBD3FE2BA97169F6E487525CEED222E2DFDDE2539292B4FB1D333C7710F59A7AB8C5B45EB9DB58FA7E960CEFCDCD9EE05BC3FEF2EFE0F8AD1F57FFE1C0000');
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	session_id TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	card TEXT NOT NULL, 
	priority INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	due_at DOUBLE, 
	delivery TEXT, 
	created_at DOUBLE NOT NULL, 
	updated_at DOUBLE NOT NULL, is_answer BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT outbox_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "outbox" VALUES(1,'incident-5c6c84966f1d433eb8bec398778b0fe3','head','{"markdown": "\u2705 **A pool of payments has run dry since 08:44:05 UTC: \"connection pool exhausted\".** \u00b7 resolved after 2 s\n\npayments and storefront have errors. Confidence medium.\n\n**HighErrorRate** \u00b7 storefront \u00b7 HighErrorRate is firing\n\n2026-12-31 08:45:04 UTC \u2192 2026-12-31 08:45:06 UTC\n\n[incident 1](http://127.0.0.1:8080/#incident/1)", "status": "", "buttons": [], "image": null, "mentions": []}',0,4,NULL,'{"messages": [{"ts": "1798706704.000002", "digest": "b6ebe861e49941be"}], "attempt": null, "images": [], "picture": null, "upload": null, "refusals": 0, "refused_version": 0}',1.79870670449667549128e+09,1.79870670607905673975e+09,0);
INSERT INTO "outbox" VALUES(2,'incident-5c6c84966f1d433eb8bec398778b0fe3','report:1','{"markdown": "**payments is failing.**\n\nIt began in payments.\n\n- payments logs errors. (E2)\n- payments logged \u00d757: \"connection pool exhausted\" (E4)\n- storefront logged \u00d757: \"call to payments failed: 500\" (E4)\n\nstorefront \u2192 **payments** \u00b7 since 08:44:05 UTC \u00b7 confidence medium\n\n**Do now**\n1. See what in payments takes from the pool and does not give back.\n2. A restart of payments frees it for a while.\n\n**Not checked:** Metrics: no source is set up for this alert", "status": "Written by fake-model. Code checked its claims against the evidence.", "buttons": [{"label": "Details", "action": "details", "value": "", "style": "plain", "asks": "", "opens": "**Evidence**\n- payments logs errors. (E2)\n- payments logged \u00d757: \"connection pool exhausted\" (E4)\n- storefront logged \u00d757: \"call to payments failed: 500\" (E4)\n\n**Looked at**\n- E1 HighErrorRate began to fire at 2026-12-31T08:45:04Z\n- E2 2 new kinds of error, such as this in payments, \u00d757: connection pool exhausted\n- E3 No changes were seen from 2026-12-31T07:40:04Z to 2026-12-31T08:45:04Z.\n- E4 payments logged \u00d757: \"connection pool exhausted\"\n- E5 Inspected 2 components by 0 series; 3 findings."}, {"label": "Right", "action": "right", "value": "1:1", "style": "plain", "asks": "", "opens": ""}, {"label": "Wrong, it was\u2026", "action": "wrong", "value": "1:1", "style": "plain", "asks": "What was the real cause?", "opens": ""}], "image": null, "mentions": []}',2,2,NULL,'{"messages": [{"ts": "1798706705.000005", "digest": "f9cfd12579684664"}], "attempt": null, "images": [], "picture": null, "upload": null, "refusals": 0, "refused_version": 0}',1.79870670481528735157e+09,1.79870670576573371884e+09,0);
INSERT INTO "outbox" VALUES(6,'incident-5c6c84966f1d433eb8bec398778b0fe3','watch:1','{"markdown": "**Restart one service**\n\n```\ntouch restarted-payments\n```\n\n\u2705 Approved by alice (U0ALICE), and done.\n\n```\ntouch exited with status 0.\n```\n\n**\u2705 The fix held**\n\nThe alert has been clear for 1 s since restart(service=payments). The new errors in the log have stopped.", "status": "Remembered in higherrorrate-with-payments-suspected-528caf.md.", "buttons": [], "image": null, "mentions": []}',1,7,NULL,'{"messages": [{"ts": "1798706705.000008", "digest": "cb4a2335398b1d87"}], "attempt": null, "images": [], "picture": null, "upload": null, "refusals": 0, "refused_version": 0}',1.79870670581189250948e+09,1.79870670786028814315e+09,0);
INSERT INTO "outbox" VALUES(18,'slack-C0GENERAL-1798706707.000015','answer:1798706707.000015','{"markdown": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002", "status": "", "buttons": [], "image": null, "mentions": []}',2,4,NULL,'{"messages": [{"ts": "1798706708.000020", "digest": "3c488da9c075a8f8"}], "attempt": null, "images": [], "picture": null, "upload": null, "refusals": 0, "refused_version": 0}',1.79870670797918558118e+09,1.79870670887183809285e+09,1);
INSERT INTO "outbox" VALUES(22,'slack-C0GENERAL-1798706707.000015','answer:1798706708.000023','{"markdown": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002", "status": "", "buttons": [], "image": null, "mentions": []}',2,2,NULL,'{"messages": [{"ts": "1798706709.000028", "digest": "3c488da9c075a8f8"}], "attempt": null, "images": [], "picture": null, "upload": null, "refusals": 0, "refused_version": 0}',1.79870670898748826979e+09,1.79870670907120037071e+09,1);
INSERT INTO "outbox" VALUES(24,'incident-4fc6fb1a1b4a46019fdf45f5ded9d661','head','{"markdown": "\ud83d\udd34 **cart logs a new error \u00d757 since 08:44:10 UTC: \"cannot reach redis\".**\n\nbasket has errors. Confidence medium.\n\n**CartErrors** \u00b7 basket \u00b7 critical \u00b7 CartErrors is firing\n\nFiring since 2026-12-31 08:45:09 UTC\n\n[incident 2](http://127.0.0.1:8080/#incident/2)", "status": "Nobody has it yet.", "buttons": [{"label": "I''m on it", "action": "take", "value": "2", "style": "primary", "asks": "", "opens": ""}, {"label": "Look again", "action": "look", "value": "2", "style": "plain", "asks": "", "opens": ""}], "image": null, "mentions": []}',0,3,NULL,'{"messages": [{"ts": "1798706709.000039", "digest": "ed9b648157a9a839"}], "attempt": null, "images": [], "picture": null, "upload": null, "refusals": 0, "refused_version": 0}',1.79870670927654433251e+09,1.79870670967382812496e+09,0);
INSERT INTO "outbox" VALUES(25,'slack-C0GENERAL-1798706707.000015','answer:1798706709.000031','{"markdown": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002", "status": "", "buttons": [], "image": null, "mentions": []}',2,2,NULL,'{"messages": [{"ts": "1798706709.000042", "digest": "3c488da9c075a8f8"}], "attempt": null, "images": [], "picture": null, "upload": null, "refusals": 0, "refused_version": 0}',1.79870670929925560947e+09,1.79870670944963979721e+09,1);
INSERT INTO "outbox" VALUES(27,'incident-4fc6fb1a1b4a46019fdf45f5ded9d661','report:1','{"markdown": "**cart is failing.**\n\nIt began in cart.\n\n- cart logs errors. (E2)\n- cart logged \u00d757: \"cannot reach redis\" (E4)\n- basket logged \u00d757: \"call to cart failed: 500\" (E4)\n\nbasket \u2192 **cart** \u00b7 since 08:44:10 UTC \u00b7 confidence medium\n\n**Do now**\n1. Read the error in the log of cart, and the code that raises it.\n\n**Not checked:** Metrics: no source is set up for this alert", "status": "Written by fake-model. Code checked its claims against the evidence.", "buttons": [{"label": "Details", "action": "details", "value": "", "style": "plain", "asks": "", "opens": "**Evidence**\n- cart logs errors. (E2)\n- cart logged \u00d757: \"cannot reach redis\" (E4)\n- basket logged \u00d757: \"call to cart failed: 500\" (E4)\n\n**Looked at**\n- E1 CartErrors began to fire at 2026-12-31T08:45:09Z\n- E2 2 new kinds of error, such as this in basket, \u00d757: call to cart failed: 500\n- E3 1 change from 2026-12-31T07:40:09Z to 2026-12-31T08:45:09Z, deploys first.\n- E4 cart logged \u00d757: \"cannot reach redis\"\n- E5 Inspected 2 components by 0 series; 2 findings."}, {"label": "Right", "action": "right", "value": "2:1", "style": "plain", "asks": "", "opens": ""}, {"label": "Wrong, it was\u2026", "action": "wrong", "value": "2:1", "style": "plain", "asks": "What was the real cause?", "opens": ""}], "image": null, "mentions": []}',2,2,NULL,'{"messages": [{"ts": "1798706709.000045", "digest": "29ffc1fc9af2eda7"}], "attempt": null, "images": [], "picture": null, "upload": null, "refusals": 0, "refused_version": 0}',1.79870670952560186383e+09,1.7987067096653821468e+09,0);
INSERT INTO "outbox" VALUES(31,'incident-4fc6fb1a1b4a46019fdf45f5ded9d661','proposal:2','{"markdown": "**Restart one service**\n\n```\ntouch restarted-cart\n```\n\n**Why:** The settings tie it to this alert. cart is failing.", "status": "Proposal 2. It expires at 09:45:09 UTC.", "buttons": [{"label": "Approve", "action": "approve", "value": "2", "style": "primary", "asks": "", "opens": ""}, {"label": "Reject", "action": "reject", "value": "2", "style": "danger", "asks": "", "opens": ""}], "image": null, "mentions": []}',1,1,NULL,'{"messages": [{"ts": "1798706709.000048", "digest": "a542b959d2b757b4"}], "attempt": null, "images": [], "picture": null, "upload": null, "refusals": 0, "refused_version": 0}',1.79870670971016287801e+09,1.79870670971016287801e+09,0);
CREATE TABLE proposals (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	session_id TEXT NOT NULL, 
	proposal TEXT NOT NULL, 
	asker TEXT, 
	state TEXT NOT NULL, 
	decided_by TEXT, 
	outcome TEXT, 
	verdict TEXT, 
	created_at DOUBLE NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	ran_at DOUBLE, 
	CONSTRAINT proposals_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "proposals" VALUES(1,'incident-5c6c84966f1d433eb8bec398778b0fe3','{"tool": "restart", "arguments": {"service": "payments"}, "plan": {"title": "Restart one service", "exactly": "touch restarted-payments", "risk": "", "undo": "", "approvers": ["U0ALICE"]}, "reason": "The settings tie it to this alert. payments is failing."}',NULL,'done','alice (U0ALICE)','touch exited with status 0.','held',1.79870670580171871178e+09,1.79870730589442443846e+09,1.79870670594547271727e+09);
INSERT INTO "proposals" VALUES(2,'incident-4fc6fb1a1b4a46019fdf45f5ded9d661','{"tool": "restart", "arguments": {"service": "cart"}, "plan": {"title": "Restart one service", "exactly": "touch restarted-cart", "risk": "", "undo": "", "approvers": ["U0ALICE"]}, "reason": "The settings tie it to this alert. cart is failing."}',NULL,'proposed',NULL,NULL,NULL,1.79870670970660710341e+09,1.79871030970660710337e+09,NULL);
CREATE TABLE receipts (
	"key" TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	CONSTRAINT receipts_pk PRIMARY KEY ("key")
);
INSERT INTO "receipts" VALUES('told:incident-5c6c84966f1d433eb8bec398778b0fe3:1:evidence',1.79870670481718659397e+09);
INSERT INTO "receipts" VALUES('told:incident-5c6c84966f1d433eb8bec398778b0fe3:1:model',1.79870670576771378521e+09);
INSERT INTO "receipts" VALUES('slack:U0ALICE:1798706705.000012',1.79870670586986899377e+09);
INSERT INTO "receipts" VALUES('resolved:incident-5c6c84966f1d433eb8bec398778b0fe3:1798706706.035749',1.79870670607133936874e+09);
INSERT INTO "receipts" VALUES('slack:C0GENERAL:1798706707.000015:addressed',1.79870670794318866726e+09);
INSERT INTO "receipts" VALUES('question:slack-C0GENERAL-1798706707.000015:1798706707.000015',1.7987067079657185078e+09);
INSERT INTO "receipts" VALUES('heard:slack-C0GENERAL-1798706707.000015:1798706707.000015',1.79870670797039651869e+09);
INSERT INTO "receipts" VALUES('slack:C0GENERAL:1798706708.000023:addressed',1.79870670893165326116e+09);
INSERT INTO "receipts" VALUES('question:slack-C0GENERAL-1798706707.000015:1798706708.000023',1.79870670895483589172e+09);
INSERT INTO "receipts" VALUES('heard:slack-C0GENERAL-1798706707.000015:1798706708.000023',1.79870670896255469319e+09);
INSERT INTO "receipts" VALUES('slack:trigger-34',1.79870670915658307075e+09);
INSERT INTO "receipts" VALUES('slack:C0GENERAL:1798706709.000031:addressed',1.79870670916597533229e+09);
INSERT INTO "receipts" VALUES('question:slack-C0GENERAL-1798706707.000015:1798706709.000031',1.79870670923803067202e+09);
INSERT INTO "receipts" VALUES('heard:slack-C0GENERAL-1798706707.000015:1798706709.000031',1.7987067092538092136e+09);
INSERT INTO "receipts" VALUES('told:incident-4fc6fb1a1b4a46019fdf45f5ded9d661:1:evidence',1.79870670953157281877e+09);
INSERT INTO "receipts" VALUES('told:incident-4fc6fb1a1b4a46019fdf45f5ded9d661:1:model',1.79870670966686058049e+09);
INSERT INTO "receipts" VALUES('question:unanswered:1',1.79870671002315187458e+09);
CREATE TABLE sessions (
	id TEXT NOT NULL, 
	surface TEXT NOT NULL, 
	title TEXT NOT NULL, 
	channel TEXT, 
	channel_name TEXT, 
	thread TEXT, 
	link TEXT, 
	language TEXT NOT NULL, 
	evidence_count INTEGER NOT NULL, 
	created_at DOUBLE NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	CONSTRAINT sessions_pk PRIMARY KEY (id)
);
INSERT INTO "sessions" VALUES('incident-5c6c84966f1d433eb8bec398778b0fe3','incident','HighErrorRate','C0ALERTS','#alerts','1798706704.000002','http://127.0.0.1:36729/archives/C0ALERTS/p1798706704000002','en',8,1.79870670447103905677e+09,1.79870670457869935034e+09);
INSERT INTO "sessions" VALUES('slack-C0GENERAL-1798706707.000015','slack','what is wrong?','C0GENERAL','#general','1798706707.000015','http://127.0.0.1:36729/archives/C0GENERAL/p1798706707000015','zh',2,1.79870670794002103804e+09,1.798706709245955944e+09);
INSERT INTO "sessions" VALUES('incident-4fc6fb1a1b4a46019fdf45f5ded9d661','incident','CartErrors','C0ALERTS','#alerts','1798706709.000039','http://127.0.0.1:36729/archives/C0ALERTS/p1798706709000039','en',7,1.79870670925958251948e+09,1.79870670931777858732e+09);
INSERT INTO "sessions" VALUES('unanswered','web','Is the disk full?',NULL,NULL,NULL,NULL,'en',0,1.79870671001895165441e+09,1.79870671002415943146e+09);
CREATE TABLE spending (
	day TEXT NOT NULL, 
	tokens INTEGER NOT NULL, 
	CONSTRAINT spending_pk PRIMARY KEY (day)
);
INSERT INTO "spending" VALUES('2026-12-31',5269);
CREATE TABLE summaries (
	session_id TEXT NOT NULL, 
	strand TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	CONSTRAINT summaries_pk PRIMARY KEY (session_id, strand), 
	CONSTRAINT summaries_session_id_fk FOREIGN KEY(session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "summaries" VALUES('slack-C0GENERAL-1798706707.000015','','{"text": "The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002\n\nRecord, oldest first:\nUser: [2026-12-31T08:45:08Z] alice: what is wrong? Uploaded notes.txt: [E1] notes.txt: 1 line(s). The pool holds 20 connections.\nYou: The pool is full. \u8fde\u63a5\u6c60\u5df2\u6ee1\u3002\nUser: [2026-12-31T08:45:08Z] alice: and now?\n[E2] search_logs {} \u2192 57 errors and 0 warnings in 655 log records from 2026-12-\u2026 ERROR storefront \u00d757 08:44:05\u201308:45:01: call to payments failed: 500", "covers": 5}');
CREATE TABLE switches (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT switches_pk PRIMARY KEY (name)
);
INSERT INTO "switches" VALUES('persona:C0GENERAL','minimal');
CREATE TABLE timeline (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	incident_id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	kind TEXT NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT timeline_incident_id_fk FOREIGN KEY(incident_id) REFERENCES incidents (id) ON DELETE CASCADE
);
INSERT INTO "timeline" VALUES(1,1,1798706704.37946,'alert','HighErrorRate storefront began to fire.');
INSERT INTO "timeline" VALUES(2,1,1.79870670481843924525e+09,'report','A pool of payments has run dry since 08:44:05 UTC: "connection pool exhausted". payments and storefront have errors.');
INSERT INTO "timeline" VALUES(3,1,1.79870670576890850063e+09,'report','payments is failing.');
INSERT INTO "timeline" VALUES(4,1,1.79870670581822776797e+09,'action','Proposal 1 proposed (triage): touch restarted-payments');
INSERT INTO "timeline" VALUES(5,1,1.79870670590407466882e+09,'action','Proposal 1 approved (alice (U0ALICE)): touch restarted-payments');
INSERT INTO "timeline" VALUES(6,1,1.7987067059540653228e+09,'action','Proposal 1 done (PulseAgent): touch restarted-payments');
INSERT INTO "timeline" VALUES(7,1,1.79870670603574895861e+09,'resolved','Every alert has resolved.');
INSERT INTO "timeline" VALUES(8,1,1.79870670786402344701e+09,'verdict','✅ The fix held. The alert has been clear for 1 s since restart(service=payments). The new errors in the log have stopped.');
INSERT INTO "timeline" VALUES(9,2,1.79870670918482589723e+09,'alert','CartErrors basket began to fire.');
INSERT INTO "timeline" VALUES(10,2,1.79870670953319048875e+09,'report','cart logs a new error ×57 since 08:44:10 UTC: "cannot reach redis". basket has errors.');
INSERT INTO "timeline" VALUES(11,2,1.79870670966783118244e+09,'report','cart is failing.');
INSERT INTO "timeline" VALUES(12,2,1.79870670971373128894e+09,'action','Proposal 2 proposed (triage): touch restarted-cart');
CREATE INDEX audit_at_ix ON audit (at);
CREATE INDEX changes_at_ix ON changes (at);
CREATE INDEX jobs_kind_due_at_ix ON jobs (kind, due_at);
CREATE INDEX jobs_lane_id_ix ON jobs (lane, id);
CREATE INDEX jobs_owner_ix ON jobs (owner);
CREATE INDEX receipts_at_ix ON receipts (at);
CREATE INDEX sessions_channel_thread_ix ON sessions (channel, thread);
CREATE INDEX sessions_updated_at_ix ON sessions (updated_at);
CREATE INDEX evidence_at_ix ON evidence (at);
CREATE INDEX files_at_ix ON files (at);
CREATE INDEX inbox_session_id_ix ON inbox (session_id);
CREATE INDEX incidents_opened_at_ix ON incidents (opened_at);
CREATE INDEX incidents_resolved_at_ix ON incidents (resolved_at);
CREATE INDEX messages_session_id_strand_ix ON messages (session_id, strand);
CREATE INDEX outbox_due_at_ix ON outbox (due_at);
CREATE UNIQUE INDEX outbox_session_id_key_ix ON outbox (session_id, "key");
CREATE INDEX proposals_session_id_ix ON proposals (session_id);
CREATE INDEX proposals_state_ix ON proposals (state);
CREATE INDEX alerts_group_key_ix ON alerts (group_key);
CREATE INDEX alerts_incident_id_ix ON alerts (incident_id);
CREATE INDEX alerts_node_ix ON alerts (node);
CREATE INDEX alerts_service_ix ON alerts (service);
CREATE INDEX timeline_incident_id_ix ON timeline (incident_id);
CREATE INDEX observations_at_ix ON observations (at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('jobs',22);
INSERT INTO "sqlite_sequence" VALUES('incidents',2);
INSERT INTO "sqlite_sequence" VALUES('timeline',12);
INSERT INTO "sqlite_sequence" VALUES('inbox',16);
INSERT INTO "sqlite_sequence" VALUES('outbox',31);
INSERT INTO "sqlite_sequence" VALUES('messages',14);
INSERT INTO "sqlite_sequence" VALUES('proposals',2);
INSERT INTO "sqlite_sequence" VALUES('audit',6);
INSERT INTO "sqlite_sequence" VALUES('changes',1);
COMMIT;
